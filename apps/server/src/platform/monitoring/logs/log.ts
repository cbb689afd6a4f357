import type { Writable } from 'node:stream';
import { BridleError } from '@bridle/flow';
import { type Logger, pino } from 'pino';
import { describeError } from './describe-error.ts';
import { Faults } from './faults.ts';

const levels = ['debug', 'info', 'warn', 'error', 'silent'];
const MOST_WAITING_BYTES = 1024 * 1024;

/** A process's log. Errors go through `onError` or `faults`, which know what of them may be shown. */
export interface Log {
  logger: Logger;
  faults: Faults;
  onError(error: unknown, runId?: string): void;
}

/** JSON lines to a stream. While its reader is behind or gone they are dropped, and counted. */
export function createLog(setting: string | undefined, stream: Writable): Log {
  const level = setting?.trim().toLowerCase() || 'info';
  if (!levels.includes(level)) throw new BridleError('invalid_setting', `BRIDLE_LOG is one of ${levels.join(', ')}.`);
  let dropped = 0;
  const write = (line: string): void => {
    // Once it has begun, until all that waits is out: lines would otherwise alternate with news of their loss.
    if (dropped > 0 || stream.writableLength > MOST_WAITING_BYTES) dropped++;
    else stream.write(line);
  };
  const formatters = { level: (label: string) => ({ level: label }) };
  const logger = pino({ level, formatters, timestamp: pino.stdTimeFunctions.isoTime }, { write });
  stream.on('error', () => undefined);
  stream.on('drain', () => {
    const lines = dropped;
    dropped = 0;
    if (lines > 0) logger.error({ lines }, 'log lines dropped');
  });
  const faults = new Faults(logger);
  return { logger, faults, onError: (error, runId) => faults.report('fault', error, runId) };
}

/** The log on stderr, which also takes what nothing has caught: Node would print that whole, with any values in it. */
export function openProcessLog(setting: string | undefined): Log {
  const log = createLog(setting, process.stderr);
  // Node waits for a terminal, so Ctrl-S or a stalled SSH session would stop the server. No public option says otherwise.
  if (process.stderr.isTTY)
    (process.stderr as { _handle?: { setBlocking?(blocks: boolean): void } })._handle?.setBlocking?.(false);
  process.on('unhandledRejection', (reason) => log.faults.report('unhandled rejection', reason));
  process.on('uncaughtException', (error) => {
    log.logger.fatal({ error: describeError(error) }, 'uncaught exception');
    process.exit(1);
  });
  process.on('exit', () => log.faults.flush());
  return log;
}
