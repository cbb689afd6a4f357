import { lazyPart } from '../../../ui/lazy-part.tsx';
import type { TriggerView } from '../trigger-view.ts';

export const openAiView = {
  tab: { id: 'openai', label: 'OpenAI', Panel: lazyPart(() => import('./openai-panel.tsx'), 'OpenAiPanel') },
} satisfies TriggerView;
