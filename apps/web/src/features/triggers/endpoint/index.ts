import { lazyPart } from '../../../ui/lazy-part.tsx';
import type { TriggerView } from '../trigger-view.ts';

export const endpointView = {
  tab: { id: 'http', label: 'HTTP', Panel: lazyPart(() => import('./http-panel.tsx'), 'HttpPanel') },
} satisfies TriggerView;
