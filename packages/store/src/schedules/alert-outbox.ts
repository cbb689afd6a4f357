import { type AlertChannel, type AlertKind, parseJson } from '@bridle/flow';
import { sql, type UpdateObject, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { type AlertEvent, LISTED_EVENTS } from './raise-alerts.ts';

export interface Recipient {
  owner: string;
  channel: AlertChannel;
  target: string;
}

/** Events of one kind in one flow, which are told together. */
export interface Alert {
  id: string;
  /** The same for every attempt to tell these events. */
  key: string;
  kind: AlertKind;
  slug: string;
  flowName: string;
  count: number;
  /** The latest of them, the newest first. */
  events: AlertEvent[];
  /** When the newest event happened, of these and any later ones. */
  latestAt: number;
  /** What `told` was when they were claimed. */
  told: number;
}

/** What one server has taken on to tell one recipient. */
export interface Claim {
  alerts: Alert[];
  isOwnerDisabled: boolean;
  hasFailedBefore: boolean;
  /** The length of the recipient's last pause, and its end. */
  quiet: number;
  quietUntil: number;
}

const isPending = sql<boolean>`pending > 0`;

/** The alerts of every account that are still to be told. */
export class AlertOutbox {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Those who have something to be told and may be disturbed. */
  due(now: number, limit: number): Promise<Recipient[]> {
    const pending = this.#database.selectFrom('alerts').where(isPending).where('free_at', '<=', now);
    return pending.select(['owner', 'channel', 'target']).distinct().limit(limit).execute();
  }

  async next(): Promise<number | undefined> {
    const pending = this.#database.selectFrom('alerts').where(isPending);
    return (await pending.select('free_at').orderBy('free_at').limit(1).executeTakeFirst())?.free_at;
  }

  /** Takes a recipient's alerts until a time. If they are not settled by then, the same events are claimed again. */
  async claim(recipient: Recipient, now: number, until: number): Promise<Claim | undefined> {
    const rows = await this.#of(recipient)
      .set({ free_at: until, claimed: sql`case when claimed > 0 then claimed else pending end` })
      .where('free_at', '<=', now)
      .returningAll()
      .execute();
    if (rows.length === 0) return undefined;
    const alerts: Alert[] = [];
    for (const { id, flow_id, kind, pending, claimed, told, events } of rows.filter((row) => row.claimed > 0)) {
      const flows = this.#database.selectFrom('flows').select(['slug', 'name']);
      const { slug, name } = await flows.where('id', '=', flow_id).executeTakeFirstOrThrow();
      const lines = events.split('\n').slice(0, -1);
      const kept = lines.map((line) => parseJson<AlertEvent>(line));
      const listed = kept.slice(pending - claimed, pending).slice(0, LISTED_EVENTS);
      const alert = { id, key: `${id} ${told}`, kind, count: claimed, told, events: listed };
      if (slug) alerts.push({ ...alert, slug, flowName: name, latestAt: kept[0]?.at ?? now });
    }
    const owners = this.#database.selectFrom('owners').select('disabled');
    const { disabled } = await owners.where('id', '=', recipient.owner).executeTakeFirstOrThrow();
    const quiet = rows.reduce((most, row) => Math.max(most, row.quiet), 0);
    const toldAt = rows.reduce((latest, row) => Math.max(latest, row.told_at ?? 0), 0);
    const hasFailedBefore = rows.some(({ claimed, failure }) => claimed > 0 && failure);
    return { alerts, isOwnerDisabled: disabled === 1, hasFailedBefore, quiet, quietUntil: toldAt + quiet };
  }

  /** Takes claimed events off the list: they were told at a time, or given up. */
  async settle(alerts: readonly Alert[], toldAt: number | undefined): Promise<void> {
    await this.#changeEach(alerts, ({ told, count }) => ({
      pending: sql`pending - ${count}`,
      told: told + count,
      claimed: 0,
      ...(toldAt !== undefined && { told_at: toldAt, failure: null }),
    }));
  }

  /** Says why claimed events were not told. With `mayGather`, later ones join them in the next attempt. */
  async fail(alerts: readonly Alert[], failure: string, mayGather: boolean): Promise<void> {
    await this.#changeEach(alerts, () => ({ failure: failure.replaceAll('\0', ''), ...(mayGather && { claimed: 0 }) }));
  }

  /** Ends a claim, and leaves the recipient alone for a while. */
  async release(recipient: Recipient, now: number, quiet: number): Promise<void> {
    await this.#of(recipient)
      .set({ free_at: now + quiet, quiet })
      .execute();
  }

  /** Leaves alone what another server has settled meanwhile. */
  #changeEach(alerts: readonly Alert[], change: (alert: Alert) => UpdateObject<Tables, 'alerts'>): Promise<void> {
    return this.#database.transaction().execute(async (transaction) => {
      for (const alert of alerts) {
        const row = transaction.updateTable('alerts').where('id', '=', alert.id).where('told', '=', alert.told);
        await row.set(change(alert)).execute();
      }
    });
  }

  #of({ owner, channel, target }: Recipient): UpdateQueryBuilder<Tables, 'alerts', 'alerts', UpdateResult> {
    const owned = this.#database.updateTable('alerts').where('owner', '=', owner);
    return owned.where('channel', '=', channel).where('target', '=', target);
  }
}
