import { hash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { BridleError, type Json, limits, refusal } from '@bridle/flow';
import { LRUCache } from 'lru-cache';
import { sandboxLimits } from './limits.ts';
import { type Inspection, inspectionShape, writeMessage } from './messages.ts';
import type { SandboxOptions } from './options.ts';
import { Pool } from './pool.ts';
import { type Outcome, resultOf } from './read-outcome.ts';
import { runJob } from './run-job.ts';
import type { PythonCall, Sandbox } from './sandbox.ts';
import { spawnWorker } from './spawn-worker.ts';
import type { WorkerProcess } from './worker-process.ts';

function unusable(reason: string): Inspection {
  return { faults: [{ line: 1, reason }], description: '', parameters: { type: 'object', properties: {} } };
}

/** A sandbox whose workers start from the image in the given folder. */
export function pooledSandbox(image: string, options: SandboxOptions): Sandbox {
  const pool = new Pool({
    size: options.size ?? Math.min(Math.max(availableParallelism() + 2, 4), 10),
    idleSeconds: options.idleSeconds ?? 60,
    spawn: () => spawnWorker(image),
  });
  /** Digests of the sources that passed screening. */
  const passed = new LRUCache<string, true>({ max: 2000 });

  async function inspect(source: string, owner: string, signal: AbortSignal): Promise<Inspection> {
    if (source.length > sandboxLimits.sourceCharacters) {
      return unusable(`The source is longer than the limit of ${sandboxLimits.sourceCharacters} characters.`);
    }
    try {
      const found = await pool.use(owner, signal, (worker) =>
        runJob(worker, Promise.resolve(writeMessage({ task: 'inspect', source })), {
          timeoutSeconds: sandboxLimits.inspectionSeconds,
          signal,
          request: () => Promise.reject(new Error('An inspection makes no requests.')),
          onPrinted: () => {},
        }),
      );
      const inspection = inspectionShape.parse(found.result);
      if (inspection.faults.length === 0) passed.set(hash('sha256', source), true);
      return inspection;
    } catch (error) {
      if (signal.aborted || pool.isClosed) throw (error as BridleError).with({ delivery: 'unsent' });
      if (!(error instanceof BridleError) || error.delivery === 'unsent') throw error;
      return unusable(`The source could not be read. ${error.message}`);
    }
  }

  async function screen({ source, owner, signal }: PythonCall): Promise<void> {
    const [fault] = (await inspect(source, owner, signal)).faults;
    if (!fault) return;
    throw refusal('invalid_source', `Line ${fault.line}: ${fault.reason}`).with({ data: { line: fault.line } });
  }

  async function call(call: PythonCall): Promise<Json> {
    const { source, owner, signal } = call;
    if (!options.skipScreeningInTests && !passed.get(hash('sha256', source))) await screen(call);
    const given = JSON.stringify(call.arguments);
    if (given.length > limits.valueCharacters) {
      throw refusal('invalid_arguments', `The arguments are over the limit of ${limits.valueCharacters} characters.`);
    }
    const head = { task: 'call', source, files: call.files.map(({ file, bytes }) => [file, bytes]) };
    const message = async (): Promise<Uint8Array[]> =>
      writeMessage(head, ...(await Array.fromAsync(call.files, (file) => file.read())), Buffer.from(given));
    const work = (worker: WorkerProcess): Promise<Outcome> => runJob(worker, message(), call);
    return resultOf(await pool.use(owner, signal, work, call.waitForCapacity), call.saveFile);
  }

  return {
    inspect: (source, owner) => inspect(source, owner, new AbortController().signal),
    call,
    close: () => pool.close(),
  };
}
