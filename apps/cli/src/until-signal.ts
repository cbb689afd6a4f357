const GRACE_MILLISECONDS = 8000;

export function logError(error: unknown, runId?: string): void {
  console.error(new Date().toISOString(), runId ?? 'server', error);
}

/** Says that a server or a worker is up, and drains it on SIGINT or SIGTERM. */
export async function runUntilSignal(
  running: { close(graceMilliseconds: number): Promise<void> },
  greeting: string,
): Promise<never> {
  // The listeners stay, since a terminal's Ctrl-C arrives twice when npm passes it on as well.
  const signalled = new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));
  console.log(greeting);
  await signalled;
  await running.close(GRACE_MILLISECONDS);
  process.exit(0);
}
