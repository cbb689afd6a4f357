import type { Store } from '@bridle/store';
import type { FlowLibrary } from '../services/flow-library.ts';
import type { Mail } from '../services/mail.ts';
import type { RunStarter } from '../services/run-starter.ts';
import { DueAlerts } from './due-alerts.ts';
import { DueSchedules } from './due-schedules.ts';
import { type Clock, Scheduler } from './scheduler.ts';
import { OnceStarter } from './start-once.ts';

interface SchedulerParts {
  store: Store;
  library: FlowLibrary;
  starter: RunStarter;
  mail: Mail;
  onError(error: unknown): void;
}

/** A scheduler with its two duties. Nothing fires before its first look. */
export function createScheduler(parts: SchedulerParts, clock: Clock): { scheduler: Scheduler; alerts: DueAlerts } {
  const { store, onError } = parts;
  const services = { ...parts, starter: new OnceStarter(store, parts.starter), clock };
  const alerts = new DueAlerts(services);
  const schedules = new DueSchedules({ ...services, timetable: store.timetable, onMiss: () => scheduler.lookSoon() });
  const scheduler: Scheduler = new Scheduler([schedules, alerts], clock, onError);
  return { scheduler, alerts };
}
