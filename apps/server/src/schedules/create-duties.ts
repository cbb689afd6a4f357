import type { Scheduler } from '@bridle/engine';
import type { Store } from '@bridle/store';
import type { RunStarter } from '../calls/run-starter.ts';
import type { FlowLibrary } from '../flows/flow-library.ts';
import type { Mail } from '../settings/mail.ts';
import { DueAlerts } from './due-alerts.ts';
import { DueSchedules } from './due-schedules.ts';
import { type Clock, Duties, type Duty } from './duties.ts';
import { OnceStarter } from './once-starter.ts';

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
