import { randomUUID } from 'node:crypto';
import type { Principal } from '@bridle/api';
import { askWithin, budgetsOfCaller, type ModelPayer, onSharedProvider, type StoredReservation } from '@bridle/engine';
import { emptyRunState, refusal, type TokenUsage } from '@bridle/flow';
import type { Model } from '@bridle/models';
import type { Services } from '../../platform/services.ts';

function lonePayer(
  { budgets, cluster, store }: Services,
  principal: Principal,
  sharedProvider: string | undefined,
  restart: () => void,
): ModelPayer {
  const spender = { owner: principal.workspace, keyId: principal.key?.id, flowIds: [], sharedProvider };
  const [id, run] = [randomUUID(), emptyRunState()];
  let isReserved = false;
  let stored = Promise.resolve();
  const write = (tokens: number, reservation?: StoredReservation): void => {
    const change = isReserved || reservation ? new Map([[id, reservation]]) : undefined;
    isReserved = reservation !== undefined;
    if (tokens === 0 && !change) return;
    stored = stored.then(() => store.journal.commitLoneStep(spender, tokens, change, cluster.self));
    // The next commit reports it.
    stored.catch(() => undefined);
  };
  const spend = ({ input = 0, output = 0 }: TokenUsage): void => {
    run.tokens.input += input;
    run.tokens.output += output;
    write(input + output);
  };
  const payer: ModelPayer = {
    id,
    owner: spender.owner,
    budgets: () => budgetsOfCaller(budgets, spender, run),
    commit: () => stored,
    reserve: (reservation) => write(0, { ...reservation, ...spender, id, at: Date.now() }),
    lose: spend,
    answer: ({ usage }) => spend(usage),
    restart,
  };
  return sharedProvider ? onSharedProvider(payer, budgets, sharedProvider, run) : payer;
}

/** A model for a step that belongs to no run. Its tokens still count, in usage and against budgets and caps. */
export async function meteredModel(services: Services, principal: Principal, id: string): Promise<Model> {
  const model = await services.providers.model(principal.workspace, id);
  return async ({ onText, ...request }) => {
    let hasStreamed = false;
    const payer = lonePayer(services, principal, model.sharedProvider, () => {
      if (!hasStreamed) return;
      const detail = 'The answer outgrew the tokens that were reserved for it. Set options.maxTokens to reserve more.';
      throw refusal('budget_exceeded', detail);
    });
    const passOn = (text: string): void => {
      hasStreamed = true;
      onText?.(text);
    };
    try {
      return await askWithin(services.tokenMeter, payer, model, { ...request, onText: onText && passOn });
    } finally {
      await payer.commit();
    }
  };
}
