import { hash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { BridleError, type Json, limits, refusal, toBridleError } from '@bridle/flow';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { packagesMessage } from './held-packages.ts';
import { sandboxLimits } from './limits.ts';
import { type Inspection, inspectionShape, wheelShape, writeMessage } from './messages.ts';
import type { SandboxOptions } from './options.ts';
import { Pool } from './pool.ts';
import { type Outcome, resultOf } from './read-outcome.ts';
import { type JobInput, runJob } from './run-job.ts';
import type { PackageSet, PythonCall, ReturnedFile, Sandbox } from './sandbox.ts';
import { spawnWorker } from './spawn-worker.ts';
import type { WorkerProcess } from './worker-process.ts';

type Imports = Pick<Inspection, 'imports' | 'openingImports'>;
type Faults = Inspection['faults'];

const never = (): AbortSignal => new AbortController().signal;

function unusable(reason: string): Inspection {
  const parameters = { type: 'object', properties: {} };
  return { faults: [{ line: 1, reason }], description: '', parameters, imports: [], openingImports: '' };
}

function missingImports({ imports }: Imports, packages?: PackageSet, awaited: readonly string[] = []): Faults {
  return imports
    .filter(({ module, isOptional }) => !isOptional && !packages?.modules.has(module) && !awaited.includes(module))
    .map(({ module, line }) => ({
      line,
      reason: `The module ${module} is not available. An owner can add its package under Settings → Python packages.`,
    }));
}

function refuseFirst([fault]: Faults): void {
  if (fault)
    throw refusal('invalid_source', `Line ${fault.line}: ${fault.reason}`).with({ data: { line: fault.line } });
}

/** A sandbox whose workers start from the image in the given folder. */
export function pooledSandbox(image: string, options: SandboxOptions): Sandbox {
  const pool = new Pool({
    size: options.size ?? Math.min(Math.max(availableParallelism() + 2, 4), 10),
    idleSeconds: options.idleSeconds ?? 60,
    spawn: () => spawnWorker(image),
  });
  /** By their digests, the sources that passed screening. */
  const passed = new LRUCache<string, Imports>({ max: 2000 });

  /** A job that runs none of a user's code. */
  function runOwnJob(owner: string, message: Uint8Array[], timeoutSeconds: number, signal = never()): Promise<Outcome> {
    const request = (): Promise<never> => Promise.reject(new Error('This job makes no requests.'));
    const job = { timeoutSeconds, signal, request, onPrinted: () => {} };
    return pool.use(owner, signal, (worker) => runJob(worker, Promise.resolve({ message }), job));
  }

  async function readSource(source: string, owner: string, signal = never()): Promise<Inspection> {
    if (source.length > sandboxLimits.sourceCharacters) {
      return unusable(`The source is longer than the limit of ${sandboxLimits.sourceCharacters} characters.`);
    }
    try {
      const message = writeMessage({ task: 'inspect', source });
      const found = await runOwnJob(owner, message, sandboxLimits.inspectionSeconds, signal);
      const inspection = inspectionShape.parse(found.result);
      const { faults, imports, openingImports } = inspection;
      if (faults.length === 0) passed.set(hash('sha256', source), { imports, openingImports });
      return inspection;
    } catch (error) {
      if (signal.aborted || pool.isClosed) throw (error as BridleError).with({ delivery: 'unsent' });
      if (!(error instanceof BridleError) || error.delivery === 'unsent') throw error;
      return unusable(`The source could not be read. ${error.message}`);
    }
  }

  /** The owner's packages, if the source imports any of them. */
  async function packagesFor({ imports }: Imports, owner: string): Promise<PackageSet | undefined> {
    if (imports.length === 0) return undefined;
    const packages = await options.packagesOf?.(owner).catch((error: unknown) => {
      throw toBridleError(error).with({ delivery: 'unsent' });
    });
    return imports.some(({ module }) => packages?.modules.has(module)) ? packages : undefined;
  }

  async function inspect(source: string, owner: string, awaited: readonly string[] = []): Promise<Inspection> {
    const found = await readSource(source, owner);
    const missing = missingImports(found, await packagesFor(found, owner), awaited);
    return { ...found, faults: [...found.faults, ...missing].sort((a, b) => a.line - b.line) };
  }

  async function screen({ source, owner, signal }: PythonCall): Promise<Imports> {
    if (options.skipScreeningInTests) return { imports: [], openingImports: '' };
    const found = await readSource(source, owner, signal);
    refuseFirst(found.faults);
    return found;
  }

  async function call(call: PythonCall): Promise<Json> {
    const { source, owner, signal } = call;
    const screened = passed.get(hash('sha256', source)) ?? (await screen(call));
    const packages = await packagesFor(screened, owner);
    refuseFirst(missingImports(screened, packages));
    const given = JSON.stringify(call.arguments);
    if (given.length > limits.valueCharacters) {
      throw refusal('invalid_arguments', `The arguments are over the limit of ${limits.valueCharacters} characters.`);
    }
    const files = call.files.map(({ file, bytes }) => [file, bytes]);
    const head = { task: 'call', source, files, hasPackages: packages !== undefined };
    const input = async (worker: WorkerProcess): Promise<JobInput> => ({
      packages: packages && (await packagesMessage(worker, packages, screened.openingImports)),
      message: writeMessage(head, ...(await Array.fromAsync(call.files, (file) => file.read())), Buffer.from(given)),
    });
    const work = (worker: WorkerProcess): Promise<Outcome> => runJob(worker, input(worker), call);
    return resultOf(await pool.use(owner, signal, work, call.waitForCapacity), call.saveFile);
  }

  const onWheel = (task: string, wheel: Uint8Array, owner: string): Promise<Outcome> =>
    runOwnJob(owner, writeMessage({ task }, wheel), sandboxLimits.wheelSeconds);

  return {
    inspect,
    call,
    describeWheel: async (wheel, owner) => wheelShape.parse((await onWheel('describe', wheel, owner)).result),
    async compileWheel(wheel, owner) {
      const { result, files } = await onWheel('compile', wheel, owner);
      return { archive: (files[0] as ReturnedFile).content, bytes: z.object({ bytes: z.int() }).parse(result).bytes };
    },
    close: () => pool.close(),
  };
}
