import { Webhook } from 'lucide-react';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import type { TriggerView } from '../trigger-view.ts';

export const webhookView = {
  form: {
    icon: Webhook,
    Fields: lazyPart(() => import('./webhook-fields.tsx'), 'WebhookFields'),
    settings: ['signature', 'wait', 'rate', 'headers', 'deliveryHeader', 'onceForEachBody'],
  },
  tab: { id: 'webhooks', label: 'Webhooks', Panel: lazyPart(() => import('./webhooks-panel.tsx'), 'WebhooksPanel') },
} satisfies TriggerView;
