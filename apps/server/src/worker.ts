import { BridleError } from '@bridle/flow';
import { readEnvironment } from './environment.ts';
import { openRuntime, type RuntimeOptions } from './runtime.ts';

export interface RunningWorker {
  close(graceMilliseconds: number): Promise<void>;
}

/** Executes queued runs, timers and schedules, and serves no app. */
export async function startWorker(options: RuntimeOptions): Promise<RunningWorker> {
  if (!readEnvironment(options.variables).databaseUrl) {
    const detail = 'A worker needs PostgreSQL: set BRIDLE_DATABASE_URL. On SQLite, "bridle serve" does all the work.';
    throw new BridleError('invalid_setting', detail);
  }
  await using starting = new AsyncDisposableStack();
  const { services, begin, drain } = await openRuntime(starting, options);
  services.alerts.appUrl = services.site.publicOrigin ?? '';
  await begin();
  const resources = starting.move();
  return {
    async close(graceMilliseconds) {
      await drain(graceMilliseconds);
      await resources.disposeAsync();
    },
  };
}
