import type { Scheduler } from '@bridle/engine';
import type { Store } from '@bridle/store';
import { DueAlerts } from '../features/alerts/due-alerts.ts';
import { type Clock, Duties, type Duty } from '../platform/jobs/duties.ts';
import { OnceStarter } from '../platform/jobs/once-starter.ts';
import type { FlowLibrary } from '../platform/library/flow-library.ts';
import type { RunStarter } from '../platform/runs/run-starter.ts';
import type { Mail } from '../platform/settings/mail.ts';
import { DueSchedules } from '../triggers/schedule/due-schedules.ts';

interface DutyParts {
  store: Store;
  library: FlowLibrary;
  starter: RunStarter;
  mail: Mail;
  retention: Duty;
  scheduler: Pick<Scheduler, 'timer'>;
  onError(error: unknown): void;
}

/** The server's duties. Nothing fires before the first look. */
export function createDuties(parts: DutyParts, clock: Clock): { duties: Duties; alerts: DueAlerts } {
  const { store, onError } = parts;
  const services = { ...parts, starter: new OnceStarter(store, parts.starter), clock };
  const alerts = new DueAlerts(services);
  const schedules = new DueSchedules({ ...services, timetable: store.timetable, onMiss: () => duties.lookSoon() });
  const duties: Duties = new Duties([schedules, alerts, parts.retention], parts.scheduler, clock, onError);
  return { duties, alerts };
}
