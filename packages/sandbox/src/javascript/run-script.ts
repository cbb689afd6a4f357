import { BridleError, type Json, type JsonObject, limits, parseForeignJson, toBridleError } from '@bridle/flow';
import PQueue from 'p-queue';
import { outOfMemory, tookTooLong } from './failures.ts';
import { QuickCalls } from './quick-calls.ts';
import type { Call, Reply, Script, Traces } from './script.ts';
import { inOwnThread, OWN_THREADS } from './threads.ts';

/** Reading more takes longer than a quick call may. */
const QUICK_CHARACTERS = 256 * 1024;
/** For a thread to start, and to stop a call by itself. After that it is ended. */
const GRACE_MILLISECONDS = 10_000;

export interface ScriptCall extends Pick<Call, 'now' | 'seed'> {
  /** The workspace. */
  owner: string;
  values: JsonObject;
  /** Its signal is read only for a long call, since making one costs more than a quick call. */
  stop: { readonly signal: AbortSignal };
}

export type ScriptOutcome = Traces & ({ value: Json } | { error: BridleError });

/** The calls of one script in one workspace. Its long ones leave a thread to the workspace's other scripts. */
interface Queues {
  quick: QuickCalls;
  long: PQueue;
}

const queues = new WeakMap<Script, Map<string, Queues>>();

function queuesOf(script: Script, owner: string): Queues {
  const byOwner = queues.getOrInsertComputed(script, () => new Map());
  return byOwner.getOrInsertComputed(owner, () => ({
    quick: new QuickCalls(script, owner),
    long: new PQueue({ concurrency: OWN_THREADS - 1 }),
  }));
}

async function runAlone(script: Script, owner: string, call: Call, signal: AbortSignal): Promise<Reply> {
  const milliseconds = script.seconds * 1000;
  const options = { owner, signal, milliseconds: milliseconds + GRACE_MILLISECONDS };
  try {
    return (
      await inOwnThread(
        'runBatch',
        { owner, script, calls: [call], milliseconds, memoryBytes: limits.codeMemoryBytes, isGuarded: true },
        options,
      )
    )[0] as Reply;
  } catch (error) {
    signal.throwIfAborted();
    if ((error as Error).name === 'TimeoutError') return { failure: tookTooLong(script) };
    if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') return { failure: outOfMemory };
    throw error;
  }
}

/**
 * Runs a code node's JavaScript. Nearly all calls end at once, so each is first tried as a quick one. If it needs longer
 * it starts again on a thread of its own, which is safe since code only computes. Nothing is loaded before the first call.
 */
export async function runScript(
  script: Script,
  { owner, values, now, seed, stop }: ScriptCall,
): Promise<ScriptOutcome> {
  const call = { json: JSON.stringify(script.names.map((name) => values[name])), now, seed };
  const { quick, long } = queuesOf(script, owner);
  let reply = call.json.length <= QUICK_CHARACTERS ? await quick.try(call) : undefined;
  if (!reply) {
    const { signal } = stop;
    signal.throwIfAborted();
    reply = await long.add(() => runAlone(script, owner, call, signal), { signal });
  }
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
