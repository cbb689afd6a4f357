import { type AlertChannel, type AlertKind, parseJson } from '@bridle/flow';
import { type Selectable, type SelectQueryBuilder, sql, type UpdateObject } from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { type AlertEvent, inLockOrder, LISTED_EVENTS } from './raise-alerts.ts';

export interface Recipient {
  owner: string;
  channel: AlertChannel;
  target: string;
}

/** Events of one kind in one flow, which are told together. */
export interface Alert {
  id: string;
  flowId: string;
  kind: AlertKind;
  slug: string;
  flowName: string;
  /** How many were told before these. With the id, it names them in every attempt. */
  told: number;
  count: number;
  /** The latest of them, the newest first. */
  events: AlertEvent[];
  /** When the attempts to tell them began to fail. */
  failingSince: number | null;
}

/** What one server has taken on to tell one recipient. */
export interface Claim {
  alerts: Alert[];
  isOwnerDisabled: boolean;
  /** The length of the recipient's last pause, and its end. */
  quiet: number;
  quietUntil: number;
}

const isPending = sql<boolean>`alerts.pending > 0`;
const freeAt = sql<number>`coalesce(recipient.free_at, 0)`;

function toAlert(row: Selectable<Tables['alerts']> & { slug: string | null; name: string }): Alert {
  const { id, flow_id: flowId, kind, told, pending, failing_since: failingSince } = row;
  const count = row.claimed || pending;
  const lines = row.events.split('\n').slice(0, -1);
  const listed = lines.slice(pending - count, pending).slice(0, LISTED_EVENTS);
  const events = listed.map((line) => parseJson<AlertEvent>(line));
  return { id, flowId, kind, slug: row.slug as string, flowName: row.name, told, count, events, failingSince };
}

/** The alerts of every workspace that are still to be told. */
export class AlertOutbox {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Those who have something to be told and may be disturbed. */
  due(now: number, limit: number): Promise<Recipient[]> {
    const free = this.#pending().where(freeAt, '<=', now);
    return free.select(['alerts.owner', 'alerts.channel', 'alerts.target']).distinct().limit(limit).execute();
  }

  async next(): Promise<number | undefined> {
    return (await this.#pending().select(freeAt.as('time')).orderBy('time').limit(1).executeTakeFirst())?.time;
  }

  /** Takes a recipient's alerts until a time. If they are not settled by then, the same events are claimed again. */
  async claim(recipient: Recipient, now: number, until: number): Promise<Claim | undefined> {
    const { owner, channel, target } = recipient;
    const taken = await this.#database
      .insertInto('alert_recipients')
      .values({ ...recipient, free_at: until, quiet: 0, quiet_until: 0 })
      .onConflict((conflict) =>
        conflict
          .columns(['owner', 'channel', 'target'])
          .doUpdateSet({ free_at: until })
          .where('alert_recipients.free_at', '<=', now),
      )
      .returning(['quiet', 'quiet_until'])
      .executeTakeFirst();
    if (!taken) return undefined;
    const rows = await this.#database
      .selectFrom('alerts')
      .innerJoin('flows', 'flows.id', 'alerts.flow_id')
      .innerJoin('owners', 'owners.id', 'alerts.owner')
      .selectAll('alerts')
      .select(['flows.slug', 'flows.name', 'owners.disabled'])
      .where('alerts.owner', '=', owner)
      .where('alerts.channel', '=', channel)
      .where('alerts.target', '=', target)
      .where(isPending)
      .execute();
    const alerts = rows.map(toAlert);
    await this.#changeEach(alerts, ({ count }) => ({ claimed: count }));
    return { alerts, isOwnerDisabled: rows[0]?.disabled === 1, quiet: taken.quiet, quietUntil: taken.quiet_until };
  }

  /** Takes claimed events off the list: they were told at a time, perhaps by a run, or given up. */
  settle(alerts: readonly Alert[], toldAt: number | undefined, run?: string): Promise<void> {
    return this.#changeEach(alerts, ({ told, count }) => ({
      pending: sql`pending - ${count}`,
      told: told + count,
      claimed: 0,
      failing_since: null,
      ...(toldAt !== undefined && { told_at: toldAt, failure: null, last_run_id: run ?? null }),
    }));
  }

  /** Says why claimed events were not told. With `mayGather`, later ones join them in the next attempt. */
  fail(alerts: readonly Alert[], failure: string, now: number, mayGather: boolean): Promise<void> {
    return this.#changeEach(alerts, ({ failingSince }) => ({
      failure: failure.replaceAll('\0', ''),
      failing_since: failingSince ?? now,
      ...(mayGather && { claimed: 0 }),
    }));
  }

  /** Ends a claim, and leaves the recipient alone for a while. */
  async release({ owner, channel, target }: Recipient, now: number, quiet: number): Promise<void> {
    await this.#database
      .updateTable('alert_recipients')
      .set({ free_at: now + quiet, quiet, quiet_until: now + quiet })
      .where((row) => row.and({ owner, channel, target }))
      .execute();
  }

  /** Leaves alone what another server has settled meanwhile. */
  async #changeEach(alerts: readonly Alert[], change: (alert: Alert) => UpdateObject<Tables, 'alerts'>): Promise<void> {
    await this.#database.transaction().execute(async (transaction) => {
      for (const alert of inLockOrder(alerts)) {
        const row = transaction.updateTable('alerts').where('id', '=', alert.id).where('told', '=', alert.told);
        await row.set(change(alert)).execute();
      }
    });
  }

  #pending(): SelectQueryBuilder<Tables, 'alerts', object> {
    const joined = this.#database
      .selectFrom('alerts')
      .leftJoin('alert_recipients as recipient', (join) =>
        join
          .onRef('recipient.owner', '=', 'alerts.owner')
          .onRef('recipient.channel', '=', 'alerts.channel')
          .onRef('recipient.target', '=', 'alerts.target'),
      );
    return joined.where(isPending) as unknown as SelectQueryBuilder<Tables, 'alerts', object>;
  }
}
