import { errorInSummary } from '@bridle/engine';
import { type AlertChannel, BridleError, isLiveTrigger, limits, toBridleError, yieldToEventLoop } from '@bridle/flow';
import type { Alert, Claim, Recipient } from '@bridle/store';
import { sendNotice } from '@bridle/tools';
import type { Job } from '../../platform/jobs/jobs.ts';
import { startOnce } from '../../platform/jobs/start-once.ts';
import type { Services } from '../../platform/services.ts';
import { mailSettings } from '../../platform/settings/mail.ts';
import { alertInput, troubleMail, waitingMail } from './alert-texts.ts';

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

/** The start of each run's error, which the gate has redacted. A customer's is left out: erasure would not reach it. */
async function detailsOf({ store }: Services, owner: string, { kind, events }: Alert): Promise<Map<string, string>> {
  const details = new Map<string, string>();
  for (const { run = '' } of kind === 'run_failed' ? events : []) {
    const [found] = (await store.of(owner).runs.list({ text: run, limit: 1 })).items;
    if (found?.id === run && found.customer === null) details.set(run, errorInSummary(found.summary));
  }
  return details;
}

/** A flow is told one alert at a time, by the run whose id this gives. */
async function tell(
  services: Services,
  { owner, channel, target }: Recipient,
  alerts: Alert[],
  stopping: AbortSignal,
): Promise<string | undefined> {
  const { library, site } = services;
  const appUrl = `${site.appUrl}/w/${owner}`;
  if (channel === 'flow') {
    const alert = alerts[0] as Alert;
    const input = alertInput(appUrl, alert, await detailsOf(services, owner, alert));
    const name = `alert ${alert.id} ${alert.told}`;
    return startOnce(services, await library.live(owner, target), name, { owner, trigger: 'alert', input });
  }
  const settings = await mailSettings(services);
  if (!settings) throw new BridleError('mail_not_set_up', 'No mail server is set. Set it in Settings → Mail.');
  const write = channel === 'mail' ? troubleMail : waitingMail;
  await sendNotice(settings, { to: target, ...write(appUrl, alerts) }, stopping);
  return undefined;
}

async function fail(
  { store, onError }: Services,
  channel: AlertChannel,
  alerts: Alert[],
  error: unknown,
): Promise<void> {
  const { code, message } = toBridleError(error);
  if (code === 'internal') onError(error);
  const failure = code === 'internal' ? 'Bridle failed. The server’s log has the cause.' : message;
  // A run may have started for just these events, and its name must keep meaning them.
  await store.alerts.fail(alerts, failure, Date.now(), channel !== 'flow');
  const seconds = channel === 'notify' ? limits.approvalSeconds : limits.alertRetrySeconds;
  const stale = alerts.filter(
    ({ failingSince, events }) =>
      Math.max(failingSince ?? Date.now(), events[0]?.at ?? 0) < Date.now() - seconds * 1000,
  );
  await store.alerts.settle(stale, undefined);
}

async function serve(services: Services, recipient: Recipient, stopping: AbortSignal): Promise<void> {
  const { store } = services;
  const claim = await store.alerts.claim(recipient, Date.now(), Date.now() + CLAIM_MILLISECONDS);
  if (!claim) return;
  const { channel } = recipient;
  const { alerts, isOwnerDisabled } = claim;
  const batches = channel === 'flow' || alerts.length === 0 ? alerts.map((alert) => [alert]) : [alerts];
  let hasFailed = false;
  for (const batch of batches) {
    try {
      const run = isOwnerDisabled ? undefined : await tell(services, recipient, batch, stopping);
      await store.alerts.settle(batch, isOwnerDisabled ? undefined : Date.now(), run);
    } catch (error) {
      if (stopping.aborted) break;
      hasFailed = true;
      await fail(services, channel, batch, error);
    }
    await yieldToEventLoop();
  }
  // A stop is no reason for the next server to wait.
  const quiet = stopping.aborted || alerts.length === 0 ? 0 : quietAfter(channel, claim, hasFailed, Date.now());
  await store.alerts.release(recipient, Date.now(), quiet);
}

/** Tells the alerts that are due. They stay in the database until they are told. */
export function dueAlerts(services: Services): Job {
  const { store, monitor, jobs } = services;
  // A failure, or a question to a person, may have raised an alert in its commit.
  monitor.addReader(({ header, state }, stored) => {
    const mayAlert = state.status === 'failed' || stored.some(({ event }) => event.type === 'call.asked');
    if (mayAlert && isLiveTrigger(header.trigger)) jobs.runSoon();
  });
  return {
    async runDue(stopping) {
      const due = await store.alerts.due(Date.now(), RECIPIENTS_AT_ONCE);
      const results = await Promise.allSettled(due.map((recipient) => serve(services, recipient, stopping)));
      for (const result of results) if (result.status === 'rejected') throw result.reason;
      return store.alerts.next();
    },
  };
}
