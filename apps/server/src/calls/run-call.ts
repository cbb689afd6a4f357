import type { IncomingMessage } from 'node:http';
import type { RunHeader } from '@bridle/engine';
import { BridleError, limits, type RunState } from '@bridle/flow';
import { limitedKeyOf, notFound, type PublishedFlow } from '@bridle/store';
import type { Runnable } from '../flows/flow-library.ts';
import type { Caller } from '../http/handler.ts';
import type { Services } from '../services/services.ts';

/** One of the headers that a call to a flow may have. */
export function header({ headers }: IncomingMessage, name: string): string | undefined {
  const value = headers[name] as string | undefined;
  if (value === undefined || value.length <= limits.headerCharacters) return value || undefined;
  throw new BridleError('invalid_request', `The header ${name} is longer than ${limits.headerCharacters} characters.`);
}

/** A limited key's idempotency keys are its own, as its runs are. No header's value begins with a space. */
export function idempotencyKeyOf({ flowIds, keyId }: Caller, incoming: IncomingMessage): string | undefined {
  const key = header(incoming, 'idempotency-key');
  return key !== undefined && flowIds ? ` ${keyId} ${key}` : key;
}

/** Whose run a request starts, and for whom. */
export function callerFields(
  caller: Caller,
  incoming: IncomingMessage,
): Pick<RunHeader, 'owner' | 'keyId' | 'customer' | 'conversation' | 'conversationKey'> {
  return {
    owner: caller.account.id,
    keyId: caller.keyId,
    customer: header(incoming, 'bridle-customer'),
    conversation: header(incoming, 'bridle-conversation'),
    conversationKey: limitedKeyOf(caller),
  };
}

/** Bridle-Status tells a flow's own 4xx from a failure. */
export function runHeaders(id: string, state: RunState): Record<string, string> {
  return { 'bridle-run': id, 'bridle-credits': String(state.credits), 'bridle-status': state.status };
}

/** Whether a run has sent a write, which calling again would repeat. */
export function hasWritten({ steps }: RunState): boolean {
  return steps.values().some(({ sent }) => sent?.effect === 'write');
}

/** The published flows that this caller may run. */
export async function visibleFlows({ store }: Services, { account, flowIds }: Caller): Promise<PublishedFlow[]> {
  return (await store.of(account.id).offers.flows()).filter(({ id }) => flowIds?.has(id) ?? true);
}

/** One of those. To a limited key any other is absent, whether it is published, a draft or broken. */
export async function visibleFlow(
  { library, store }: Services,
  { account, flowIds }: Caller,
  slug: string,
): Promise<Runnable> {
  if (!flowIds) return library.live(account.id, slug);
  const flow = await library.live(account.id, slug).catch(async (error) => {
    const stored = await store.of(account.id).flows.find(slug);
    throw flowIds.has(stored?.id ?? '') ? error : notFound('flow', slug);
  });
  return flowIds.has(flow.flowId ?? '') ? flow : notFound('flow', slug);
}
