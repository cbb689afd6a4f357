import { BridleError, finalFailure, toBridleError } from '@bridle/flow';
import { carryRequest } from './carry-request.ts';
import { cancelled, crashed } from './failures.ts';
import { frameKinds } from './frames.ts';
import { sandboxLimits } from './limits.ts';
import { readMessage, requestHead } from './messages.ts';
import { type Outcome, readOutcome } from './read-outcome.ts';
import type { PythonCall } from './sandbox.ts';
import type { WorkerProcess } from './worker-process.ts';

type Job = Pick<PythonCall, 'timeoutSeconds' | 'signal' | 'request' | 'onPrinted'>;

/** A job's message, and the one that goes before it if it imports packages. */
export interface JobInput {
  message: Uint8Array[];
  packages?: Uint8Array[];
}

const { printedBytes, requestsPerCall } = sandboxLimits;

function printedText(chunks: Buffer[]): string {
  const printed = Buffer.concat(chunks);
  if (printed.length <= printedBytes) return printed.toString();
  return `${printed.toString('utf8', 0, printedBytes)}\n[Output past the limit of ${printedBytes / 1024} KB was dropped.]`;
}

/** Runs one job on a clean worker. Unless Python itself ends the job, the worker is killed. */
export async function runJob(worker: WorkerProcess, input: Promise<JobInput>, job: Job): Promise<Outcome> {
  const settled = Promise.withResolvers<Outcome | BridleError>();
  const printed: Buffer[] = [];
  let printedLength = 0;
  let requests = 0;
  let isRequesting = false;
  let ended: AbortController | undefined;
  let stoppedBy: BridleError | undefined;

  // The job settles when the process has gone, so what it printed before is still read.
  const stop = (error: BridleError): void => {
    stoppedBy ??= error;
    worker.kill();
  };
  const onRequest = (payload: Buffer): void => {
    const request = readMessage(payload, requestHead);
    if (++requests > requestsPerCall) {
      const detail = `The tool made more than the limit of ${requestsPerCall} requests in one call.`;
      stop(finalFailure('too_many_requests', detail));
      return;
    }
    isRequesting = true;
    ended ??= new AbortController();
    void carryRequest(request, job.request, ended.signal).then((reply) => {
      isRequesting = false;
      if (!ended?.signal.aborted) worker.send(reply);
    });
  };
  const onFrame = (kind: number, payload: Buffer): void => {
    if (isRequesting) throw new Error('a message is out of turn');
    if (kind === frameKinds.printed && payload.length > 0 && printedLength <= printedBytes) {
      printed.push(payload);
      printedLength += payload.length;
    } else if (stoppedBy) return;
    else if (kind === frameKinds.request) onRequest(payload);
    else if (kind === frameKinds.crash) stop(crashed(payload.toString('utf8', 0, 500)));
    else if (kind === frameKinds.outcome) {
      settled.resolve(readOutcome(payload));
      worker.listen(undefined);
    } else throw new Error('a message is out of turn');
  };

  const onAbort = (): void => stop(cancelled(job.signal));
  const timer = setTimeout(() => {
    stop(new BridleError('timeout', `The tool was stopped at its timeout of ${job.timeoutSeconds} s.`));
  }, job.timeoutSeconds * 1000);
  job.signal.addEventListener('abort', onAbort);
  worker.listen({ onFrame, onEnd: (reason) => settled.resolve(stoppedBy ?? crashed(reason)) });
  input.then(
    ({ message, packages }) => {
      if (stoppedBy) return;
      if (packages) worker.send(packages, frameKinds.packages);
      worker.send(message);
    },
    (error) => stop(toBridleError(error).with({ delivery: 'unsent' })),
  );

  const outcome = await settled.promise;
  clearTimeout(timer);
  job.signal.removeEventListener('abort', onAbort);
  ended?.abort();
  if (printedLength > 0) job.onPrinted(printedText(printed));
  if (outcome instanceof BridleError) throw outcome;
  return outcome;
}
