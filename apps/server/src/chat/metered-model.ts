import { askWithin } from '@bridle/engine';
import { emptyRunState } from '@bridle/flow';
import type { Model } from '@bridle/models';
import type { Caller } from '../http/handler.ts';
import type { Services } from '../services/services.ts';

/** A model for a step that belongs to no run. Its tokens still count, in usage and against the key's budget. */
export async function meteredModel({ providers, meter, store }: Services, caller: Caller, id: string): Promise<Model> {
  const spender = { owner: caller.account.id, keyId: caller.keyId };
  const model = await providers.model(spender.owner, id);
  const check = await meter.check(
    { header: spender, state: emptyRunState(), commit: async () => undefined },
    undefined,
  );
  // Also now, so that the refusal is a 402 and not an event in a stream.
  check('tokens', 1);
  return async (request) => {
    const reply = await askWithin(check, model, request);
    const tokens = (reply.usage.input ?? 0) + (reply.usage.output ?? 0);
    meter.count(spender, { credits: 0, tokens });
    await store.journal.addTokens(spender, tokens);
    return reply;
  };
}
