import type { Log } from '@bridle/server';
import manifest from '../../../package.json' with { type: 'json' };

const GRACE_MILLISECONDS = 8000;
/** For the whole stop, which a silent database would hold up. What is left then goes on as after a crash. */
const DEADLINE_MILLISECONDS = 13_000;

/** Says that a server or a worker is up, and drains it on SIGINT or SIGTERM. */
export async function runUntilSignal(
  role: 'server' | 'worker',
  running: { url: string | undefined; close(graceMilliseconds: number): Promise<void> },
  greeting: string,
  { logger, onError }: Log,
): Promise<never> {
  // The listeners stay, since a terminal's Ctrl-C arrives twice when npm passes it on as well.
  const signalled = new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));
  console.log(greeting);
  logger.info({ role, version: manifest.version, url: running.url }, 'started');
  logger.info({ signal: await signalled }, 'stopping');
  setTimeout(() => {
    logger.error({ seconds: DEADLINE_MILLISECONDS / 1000 }, 'stop timed out');
    process.exit(1);
  }, DEADLINE_MILLISECONDS);
  await running.close(GRACE_MILLISECONDS).catch((error) => {
    onError(error);
    process.exit(1);
  });
  logger.info('stopped');
  process.exit(0);
}
