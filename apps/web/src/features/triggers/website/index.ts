import { Globe } from 'lucide-react';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import type { TriggerView } from '../trigger-view.ts';

export const websiteView = {
  form: {
    icon: Globe,
    Fields: lazyPart(() => import('./website-fields.tsx'), 'WebsiteFields'),
    settings: ['origins', 'rate'],
  },
  tab: { id: 'website', label: 'Website', Panel: lazyPart(() => import('./website-panel.tsx'), 'WebsitePanel') },
} satisfies TriggerView;
