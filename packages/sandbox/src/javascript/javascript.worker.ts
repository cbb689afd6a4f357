import { createContext, Script as Task } from 'node:vm';
import { LRUCache } from 'lru-cache';
import { tookTooLong } from './failures.ts';
import { Machine } from './machine.ts';
import type { Batch, Reply } from './script.ts';

/** How long past its time a call may take to stop by itself, which keeps its machine and tells its line. */
const OVERTIME_MILLISECONDS = 30;

/** No two workspaces share a machine's memory, even after it is reset. */
const machines = new LRUCache<string, Machine>({ max: 16 });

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

/** Answers the first call, and as many of the next as it has the time for. */
export async function runBatch({ owner, script, calls, milliseconds, isGuarded, progress }: Batch): Promise<Reply[]> {
  const machine = machines.get(owner) ?? (await Machine.start());
  const replies: Reply[] = [];
  const endsAt = performance.now() + milliseconds;
  function runCalls(): void {
    for (const call of calls) {
      replies.push(machine.run(script, call, milliseconds));
      if (!machine.isReusable || performance.now() > endsAt) break;
    }
  }
  if (progress) Atomics.add(progress, 0, 1);
  if (!isGuarded) runCalls();
  else if (!finishesWithin(milliseconds * Math.min(calls.length, 2) + OVERTIME_MILLISECONDS, runCalls)) {
    machine.isReusable = false;
    if (replies.length < calls.length) replies.push({ ...machine.traces, failure: tookTooLong(script) });
  }
  if (progress) Atomics.add(progress, 0, 1);
  if (machine.isReusable) machines.set(owner, machine);
  else machines.delete(owner);
  return replies;
}
