import { CalendarClock } from 'lucide-react';
import type { TriggerKind } from './trigger-kind.ts';

export const scheduleKind: TriggerKind = {
  name: 'schedule',
  icon: CalendarClock,
  initial: () => ({ cron: '0 9 * * *', timezone: Intl.DateTimeFormat().resolvedOptions().timeZone }),
  Fields: () => null,
  settings: [],
};
