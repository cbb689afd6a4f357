import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { DueSchedules } from './due-schedules.ts';
import { scheduleHandlers } from './routes.ts';

export const scheduleBehaviour = {
  handlers: scheduleHandlers,
  job: (services) => new DueSchedules(services),
} satisfies TriggerBehaviour;
