import type { Step } from '@bridle/flow';
import type { ModelRequest } from '@bridle/models';
import type { RunLog } from '../journal/run-log.ts';
import { limitsTokens } from './budgets.ts';
import { lostUsage, unseenUsage } from './estimate.ts';
import type { ModelPayer } from './payer.ts';

/** Counts the model steps that were under way when a stored run's process ended, which ends their reservations. */
export function countInterrupted(log: RunLog): void {
  for (const { key, reservation } of log.state.unfinished) {
    if (!reservation?.open) continue;
    const usage = unseenUsage(reservation, Date.now() - reservation.at);
    log.record({ type: 'model.spent', key, usage, sharedProvider: reservation.sharedProvider });
  }
}

/** The same for a step outside any budget, which reserved nothing, as it is about to be made again. */
export async function countUnreserved(payer: ModelPayer, step: Step, request: ModelRequest): Promise<void> {
  // Under a budget, one with no reservation was only waiting for capacity.
  if (step.reservation || step.lostTokens || limitsTokens(await payer.budgets())) return;
  payer.lose(lostUsage(request, {}, '', Date.now() - step.start));
}
