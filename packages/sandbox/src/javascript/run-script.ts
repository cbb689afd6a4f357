import { availableParallelism } from 'node:os';
import { BridleError, type Json, type JsonObject, parseForeignJson, toBridleError } from '@bridle/flow';
import { inThreads, openPool } from '@bridle/threads';
import { outOfMemory, TIMEOUT, tookTooLong } from './failures.ts';
import type * as tasks from './javascript.worker.ts';
import type { Call, Reply, Script, Traces } from './script.ts';

/*
 * Nearly all calls end at once, so each is first tried on threads that give no call more than a moment, together with
 * the others of its script that have come meanwhile. One that needs longer starts again on a thread of its own, which
 * is safe since code only computes. So endless code never stands between a quick call and its thread.
 */
const QUICK_MILLISECONDS = 20;
const QUICK_CHARACTERS = 256 * 1024;
const BATCH_CALLS = 64;
/** For a thread to start, and to stop a call by itself. After that it is ended. */
const GRACE_MILLISECONDS = 10_000;

const worker = new URL('./javascript.worker.ts', import.meta.url);
const inQuickThread = inThreads<typeof tasks>(worker, openPool(2));
const inOwnThread = inThreads<typeof tasks>(worker, openPool(Math.min(8, 2 * availableParallelism())));

export interface ScriptCall extends Pick<Call, 'now' | 'seed'> {
  /** The workspace. */
  owner: string;
  values: JsonObject;
  /** Its signal is read only for a long call, since making one costs more than a quick call. */
  stop: { readonly signal: AbortSignal };
}

export type ScriptOutcome = Traces & ({ value: Json } | { error: BridleError });

interface Waiter {
  call: Call;
  /** With nothing if the call needs a thread of its own. */
  resolve(reply: Reply | undefined): void;
}

/** By script and workspace, the calls that wait for the batch that is under way. */
const queues = new WeakMap<Script, Map<string, Waiter[]>>();

async function drain(script: Script, owner: string, queue: Waiter[]): Promise<void> {
  while (queue.length > 0) {
    const calls = queue.slice(0, BATCH_CALLS).map(({ call }) => call);
    const batch = { owner, script, calls, milliseconds: Math.min(QUICK_MILLISECONDS, script.seconds * 1000) };
    const replies = await inQuickThread('runBatch', batch, { owner, milliseconds: GRACE_MILLISECONDS }).catch(() =>
      calls.map(() => undefined),
    );
    for (const [index, { resolve }] of queue.splice(0, replies.length).entries()) {
      const reply = replies[index];
      resolve(reply && 'failure' in reply && reply.failure.code === TIMEOUT ? undefined : reply);
    }
  }
  queues.get(script)?.delete(owner);
}

function tryQuickly(script: Script, owner: string, call: Call): Promise<Reply | undefined> {
  return new Promise((resolve) => {
    const byOwner = queues.getOrInsertComputed(script, () => new Map());
    const queue = byOwner.getOrInsertComputed(owner, () => []);
    if (queue.push({ call, resolve }) === 1) setImmediate(drain, script, owner, queue);
  });
}

async function runAlone(script: Script, owner: string, call: Call, signal: AbortSignal): Promise<Reply> {
  const milliseconds = script.seconds * 1000;
  const options = { owner, signal, milliseconds: milliseconds + GRACE_MILLISECONDS };
  try {
    return (await inOwnThread('runBatch', { owner, script, calls: [call], milliseconds }, options))[0] as Reply;
  } catch (error) {
    signal.throwIfAborted();
    if ((error as Error).name === 'TimeoutError') return { failure: tookTooLong(script) };
    if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') return { failure: outOfMemory };
    throw error;
  }
}

/** Runs a code node's JavaScript. Nothing is loaded or started before the first call. */
export async function runScript(
  script: Script,
  { owner, values, now, seed, stop }: ScriptCall,
): Promise<ScriptOutcome> {
  const call = { json: JSON.stringify(script.names.map((name) => values[name])), now, seed };
  const quick = call.json.length <= QUICK_CHARACTERS ? await tryQuickly(script, owner, call) : undefined;
  const reply = quick ?? (await runAlone(script, owner, call, stop.signal));
  const traces = { printed: reply.printed, seed: reply.seed };
  if ('failure' in reply) {
    const { code, detail, ...data } = reply.failure;
    return { ...traces, error: new BridleError(code, detail, { data }) };
  }
  try {
    return { ...traces, value: parseForeignJson(reply.json, 'What the code returned') };
  } catch (error) {
    return { ...traces, error: toBridleError(error) };
  }
}
