import { setImmediate as nextTurn } from 'node:timers/promises';
import { errorInSummary } from '@bridle/engine';
import { type AlertChannel, BridleError, limits, toBridleError } from '@bridle/flow';
import type { Alert, Claim, Recipient, Store } from '@bridle/store';
import { sendNotice } from '@bridle/tools';
import type { Clock, Duty } from '../../platform/jobs/duties.ts';
import type { OnceStarter } from '../../platform/jobs/once-starter.ts';
import type { FlowLibrary } from '../../platform/library/flow-library.ts';
import type { Mail } from '../../platform/settings/mail.ts';
import { alertInput, troubleMail, waitingMail } from './alert-texts.ts';

export interface AlertServices {
  store: Store;
  library: FlowLibrary;
  starter: OnceStarter;
  mail: Mail;
  clock: Clock;
  onError(error: unknown): void;
}

const RECIPIENTS_AT_ONCE = 10;
/** Longer than a mail may take. */
const CLAIM_MILLISECONDS = 90_000;
const QUIET_MILLISECONDS = limits.alertQuietSeconds * 1000;
const LONGEST_QUIET_MILLISECONDS = limits.longestAlertQuietSeconds * 1000;

/** How long a recipient is left alone. It grows while trouble mail keeps coming, or attempts keep failing. */
function quietAfter(channel: AlertChannel, claim: Claim, hasFailed: boolean, now: number): number {
  const { quiet, quietUntil, alerts } = claim;
  const hasFailedBefore = alerts.some(({ failingSince }) => failingSince !== null);
  const grows = hasFailed ? hasFailedBefore : channel === 'mail' && now < quietUntil + quiet;
  return Math.min(Math.max(grows ? 2 * quiet : 0, QUIET_MILLISECONDS), LONGEST_QUIET_MILLISECONDS);
}

/** Tells the alerts that are due. They stay in the database until they are told. */
export class DueAlerts implements Duty {
  /** Where the app is, for links. */
  appUrl = '';
  readonly #services: AlertServices;

  constructor(services: AlertServices) {
    this.#services = services;
  }

  async doDue(stopping: AbortSignal): Promise<number | undefined> {
    const { store, clock } = this.#services;
    const due = await store.alerts.due(clock(), RECIPIENTS_AT_ONCE);
    const results = await Promise.allSettled(due.map((recipient) => this.#serve(recipient, stopping)));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    return store.alerts.next();
  }

  async #serve(recipient: Recipient, stopping: AbortSignal): Promise<void> {
    const { store, clock } = this.#services;
    const claim = await store.alerts.claim(recipient, clock(), clock() + CLAIM_MILLISECONDS);
    if (!claim) return;
    const { channel } = recipient;
    const { alerts, isOwnerDisabled } = claim;
    const batches = channel === 'flow' || alerts.length === 0 ? alerts.map((alert) => [alert]) : [alerts];
    let hasFailed = false;
    for (const batch of batches) {
      try {
        const run = isOwnerDisabled ? undefined : await this.#tell(recipient, batch, stopping);
        await store.alerts.settle(batch, isOwnerDisabled ? undefined : clock(), run);
      } catch (error) {
        if (stopping.aborted) break;
        hasFailed = true;
        await this.#fail(channel, batch, error);
      }
      await nextTurn();
    }
    // A stop is no reason for the next server to wait.
    const quiet = stopping.aborted || alerts.length === 0 ? 0 : quietAfter(channel, claim, hasFailed, clock());
    await store.alerts.release(recipient, clock(), quiet);
  }

  async #fail(channel: AlertChannel, alerts: Alert[], error: unknown): Promise<void> {
    const { store, clock, onError } = this.#services;
    const { code, message } = toBridleError(error);
    if (code === 'internal') onError(error);
    const failure = code === 'internal' ? 'Bridle failed. The server’s log has the cause.' : message;
    // A run may have started for just these events, and its name must keep meaning them.
    await store.alerts.fail(alerts, failure, clock(), channel !== 'flow');
    const seconds = channel === 'notify' ? limits.approvalSeconds : limits.alertRetrySeconds;
    const stale = alerts.filter(
      ({ failingSince, events }) => Math.max(failingSince ?? clock(), events[0]?.at ?? 0) < clock() - seconds * 1000,
    );
    await store.alerts.settle(stale, undefined);
  }

  /** A flow is told one alert at a time, by the run whose id this gives. */
  async #tell(
    { owner, channel, target }: Recipient,
    alerts: Alert[],
    stopping: AbortSignal,
  ): Promise<string | undefined> {
    const { library, starter, mail } = this.#services;
    if (channel === 'flow') {
      const alert = alerts[0] as Alert;
      const input = alertInput(this.appUrl, alert, await this.#details(owner, alert));
      const name = `alert ${alert.id} ${alert.told}`;
      return starter.start(await library.live(owner, target), name, { owner, trigger: 'alert', input });
    }
    const settings = await mail.settings();
    if (!settings) throw new BridleError('mail_not_set_up', 'No mail server is set. Set it in Settings → Mail.');
    const write = channel === 'mail' ? troubleMail : waitingMail;
    await sendNotice(settings, { to: target, ...write(this.appUrl, alerts) }, stopping);
    return undefined;
  }

  /** The start of each run's error, which the gate has redacted. A customer's is left out: erasure would not reach it. */
  async #details(owner: string, { kind, events }: Alert): Promise<Map<string, string>> {
    const details = new Map<string, string>();
    for (const { run = '' } of kind === 'run_failed' ? events : []) {
      const [found] = (await this.#services.store.of(owner).runs.list({ text: run, limit: 1 })).items;
      if (found?.id === run && found.customer === null) details.set(run, errorInSummary(found.summary));
    }
    return details;
  }
}
