import { constants } from 'node:os';

const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The exit code by which a shell knows that a signal ended a command. */
export function exitCodeOf(signal: (typeof stopSignals)[number]): number {
  return 128 + constants.signals[signal];
}

/** Hears each request to stop. The listeners stay, since Ctrl-C arrives twice when a launcher passes it on as well. */
export function onStop(stop: (exitCode: number) => void): void {
  for (const signal of stopSignals) process.on(signal, () => stop(exitCodeOf(signal)));
}
