import { setFlagsFromString } from 'node:v8';
import { createContext, runInNewContext, Script as Task } from 'node:vm';
import { LRUCache } from 'lru-cache';
import { tookTooLong } from './failures.ts';
import { Machine } from './machine.ts';
import type { Batch, Reply } from './script.ts';

/** How long past its time a call may take to stop by itself, which keeps its machine and tells its line. */
const OVERTIME_MILLISECONDS = { quick: 200, long: 1000 };

const COLLECTED_BYTES = 128 * 1024 * 1024;

/** No two workspaces share a machine's memory, even after it is reset. */
const machines = new LRUCache<string, Machine>({
  max: 16,
  dispose: (machine) => {
    discardedBytes += machine.discard();
  },
});
let discardedBytes = 0;

/** V8 sees no reason to collect a discarded machine's memory, least of all while this thread waits for work. */
async function collectGarbage(): Promise<void> {
  discardedBytes = 0;
  setFlagsFromString('--expose-gc');
  await runInNewContext('gc')({ type: 'major', execution: 'async' });
}

const context = createContext({ work: undefined });
const task = new Task('work()');

/** QuickJS cannot be interrupted inside a built-in, such as printing a huge BigInt. V8 can stop it anywhere. */
function finishesWithin(milliseconds: number, work: () => void): boolean {
  context.work = work;
  try {
    task.runInContext(context, { timeout: Math.ceil(milliseconds) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

function workedSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}

function runOn(machine: Machine, { script, calls, milliseconds, isGuarded, progress }: Batch): Reply[] {
  const replies: Reply[] = [];
  const endsAt = performance.now() + milliseconds;
  let began: NodeJS.CpuUsage | undefined;
  // A quick call is not sent to wait behind long ones just because those took its core.
  const hasHadItsTime = (): boolean => !progress || !began || workedSince(began) > milliseconds;
  function startClock(): () => boolean {
    began ??= process.threadCpuUsage();
    const deadline = performance.now() + milliseconds;
    return () => {
      if (progress) Atomics.add(progress, 0, 2);
      return performance.now() > deadline && hasHadItsTime();
    };
  }
  function runCalls(): void {
    for (const call of calls) {
      replies.push(machine.run(script, call, startClock));
      if (!machine.isReusable || performance.now() > endsAt) break;
    }
  }
  if (progress) Atomics.add(progress, 0, 1);
  if (!isGuarded) runCalls();
  else if (!finishesWithin(milliseconds + OVERTIME_MILLISECONDS[progress ? 'quick' : 'long'], runCalls)) {
    machine.isReusable = false;
    if (replies.length < calls.length && hasHadItsTime())
      replies.push({ ...machine.traces, failure: tookTooLong(script) });
  }
  if (progress) Atomics.add(progress, 0, 1);
  return replies;
}

async function answer(batch: Batch): Promise<Reply[]> {
  const { owner, memoryBytes } = batch;
  const machine = machines.get(owner) ?? (await Machine.start(memoryBytes));
  machines.set(owner, machine);
  try {
    return runOn(machine, batch);
  } finally {
    if (!machine.isReusable) machines.delete(owner);
  }
}

/** Answers as many of the calls as it has the time for. A long call is always answered. */
export async function runBatch(batch: Batch): Promise<Reply[]> {
  const replies = await answer(batch);
  if (discardedBytes > COLLECTED_BYTES) await collectGarbage();
  return replies;
}
