import { triggersOfKind } from '@bridle/flow';
import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { DueSchedules } from './due-schedules.ts';
import { scheduleHandlers } from './routes.ts';

export const scheduleBehaviour = {
  handlers: scheduleHandlers,
  job: (services) => new DueSchedules(services),
  async followLiveVersion({ schedules }, flowId, live) {
    await schedules.set(flowId, triggersOfKind(live, 'schedule'));
    if (!live) await schedules.removeMisses(flowId);
  },
} satisfies TriggerBehaviour;
