import { hash, randomInt } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { reservedKey } from '@bridle/engine';
import { BridleError, foldEvents, hasEnded, limits } from '@bridle/flow';
import type { Runnable } from '../../platform/library/flow-library.ts';
import { hasWritten } from '../../platform/runs/run-call.ts';
import type { RunRequest, StartedRun } from '../../platform/runs/run-starter.ts';
import type { Services } from '../../platform/services.ts';

/** The run that a retry should wait for in place of a new one. It refuses a retry that could repeat a write. */
async function runToJoin(
  { store }: Services,
  owner: string,
  flow: Runnable,
  stem: string,
): Promise<string | undefined> {
  const { runs } = store.of(owner);
  const id = await runs.latestByKeyStem(flow.flowId as string, stem, Date.now() - limits.sdkRetrySeconds * 1000);
  if (!id) return undefined;
  const record = await runs.get(id);
  if (!hasEnded(record.summary.status)) return id;
  if (!hasWritten(foldEvents(await runs.events(record)))) return undefined;
  // It may as well be an earlier call with the same words, so its answer cannot be given as this one's.
  const detail = `The client retried by itself, and the same call has already written, in ${id}. Read that run, or send an Idempotency-Key.`;
  throw new BridleError('maybe_repeated', detail, { data: { run: id } });
}

/**
 * OpenAI's SDKs send a call again after a timeout or a lost connection, with no Idempotency-Key but with a count of
 * their retries. So each of their calls is stored under a key that begins with its digest, for a retry to find.
 */
export async function startOnce(
  services: Services,
  incoming: IncomingMessage,
  flow: Runnable,
  request: RunRequest,
): Promise<StartedRun> {
  const retries = incoming.headers['x-stainless-retry-count'];
  if (request.idempotencyKey !== undefined || retries === undefined) return services.starter.start(flow, request);

  const { owner, keyId, customer, conversation, input, requestContext } = request;
  const digest = hash('sha256', JSON.stringify([keyId, customer, conversation, input, requestContext]));
  const stem = reservedKey(`sdk${digest}`);
  const id = retries === '0' ? undefined : await runToJoin(services, owner, flow, stem);
  if (id) return { ...services.engine.handleOf(id), isRepeat: true };
  return services.starter.start(flow, { ...request, idempotencyKey: `${stem}1${randomInt(2 ** 47)}` });
}
