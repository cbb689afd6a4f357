import type { JournalReader, ObservedRun } from '@bridle/engine';
import type { RunEvent } from '@bridle/flow';
import type { Logger } from 'pino';

function about({ header }: ObservedRun): object {
  return {
    run: header.id,
    account: header.owner,
    flow: header.flowId,
    version: header.version,
    trigger: header.trigger,
  };
}

/** A failure's detail is left out, since it may quote the input or an API's answer. The run has it. */
function logEnd(logger: Logger, run: ObservedRun, { status, error, at }: RunEvent & { type: 'run.ended' }): void {
  const { start, credits } = run.state;
  const fields = { ...about(run), code: error?.code, node: error?.node, milliseconds: at - start, credits };
  logger[status === 'failed' ? 'warn' : 'debug'](fields, `run ${status}`);
}

/** Logs the runs that fail or are taken over and, at the level `debug`, each stage of a run's life. */
export function runLines(logger: Logger): JournalReader {
  const logsAll = logger.isLevelEnabled('debug');
  return (run, stored) => {
    for (const { event } of stored) {
      if (event.type === 'run.ended') {
        if (logsAll || event.status === 'failed') logEnd(logger, run, event);
      } else if (event.type === 'run.resumed' && run.state.crashes > 0) {
        logger.warn({ ...about(run), interruptions: run.state.crashes }, 'run taken over');
      } else if (logsAll && event.type.startsWith('run.')) {
        logger.debug(about(run), event.type.replace('.', ' '));
      }
    }
  };
}
