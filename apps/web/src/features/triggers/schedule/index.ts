import { CalendarClock } from 'lucide-react';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import type { TriggerView } from '../trigger-view.ts';

export const scheduleView = {
  form: {
    icon: CalendarClock,
    initial: () => ({ cron: '0 9 * * *', timezone: Intl.DateTimeFormat().resolvedOptions().timeZone }),
    Fields: lazyPart(() => import('./schedule-fields.tsx'), 'ScheduleFields'),
    settings: ['cron', 'timezone', 'input'],
  },
  tab: {
    id: 'schedules',
    label: 'Schedules',
    Panel: lazyPart(() => import('./schedules-panel.tsx'), 'SchedulesPanel'),
  },
} satisfies TriggerView;
