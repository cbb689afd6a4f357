import { defineTrigger } from '../trigger-spec.ts';
import { scheduleRoutes } from './routes.ts';
import { schedule, scheduledInput } from './schema.ts';

export * from './routes.ts';
export * from './schema.ts';

export const scheduleSpec = defineTrigger({
  schema: schedule,
  runs: { name: 'schedule', label: 'Schedule' },
  routes: scheduleRoutes,
  topic: 'Schedules',
  guide: 'schedules.md',
  check(settings, path, check) {
    for (const [part, fault] of Object.entries(check.checkTiming?.(settings) ?? {}))
      check.error('invalid_schedule', [...path, part], fault);
  },
  fixedInput: scheduledInput,
});
