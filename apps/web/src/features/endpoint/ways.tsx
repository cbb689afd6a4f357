import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ComponentType, type ReactNode, Suspense } from 'react';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { Loading } from '../../ui/loading.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import type { WayProps } from './way.ts';

interface Way {
  id: string;
  label: string;
  /** Its cards, which are stacked. */
  component: ComponentType<WayProps>;
}

const HttpPanel = lazyPart(() => import('./http-panel.tsx'), 'HttpPanel');
const WebsitePanel = lazyPart(() => import('./website/website-panel.tsx'), 'WebsitePanel');
const SchedulesPanel = lazyPart(() => import('./schedules/schedules-panel.tsx'), 'SchedulesPanel');
const WebhooksPanel = lazyPart(() => import('./webhooks/webhooks-panel.tsx'), 'WebhooksPanel');
const OpenAiPanel = lazyPart(() => import('./protocols/openai-panel.tsx'), 'OpenAiPanel');
const McpPanel = lazyPart(() => import('./protocols/mcp-panel.tsx'), 'McpPanel');

const ways: [Way, ...Way[]] = [
  // The first is shown when the address names none.
  { id: 'http', label: 'HTTP', component: HttpPanel },
  { id: 'website', label: 'Website', component: WebsitePanel },
  { id: 'openai', label: 'OpenAI', component: OpenAiPanel },
  { id: 'mcp', label: 'MCP', component: McpPanel },
  { id: 'webhooks', label: 'Webhooks', component: WebhooksPanel },
  { id: 'schedules', label: 'Schedules', component: SchedulesPanel },
];

const options = ways.map(({ id, label }) => ({ value: id, label }));

/** Every way to call a published flow, one at a time. The address holds which. */
export function Ways(props: WayProps): ReactNode {
  const { way } = useSearch({ from: '/shell/flows/$slug/endpoint' });
  const navigate = useNavigate({ from: '/flows/$slug/endpoint' });
  const { id, component: Panel } = ways.find((other) => other.id === way) ?? ways[0];
  return (
    <Tabs
      aria-label="Ways to call"
      value={id}
      onChange={(next) => navigate({ search: { way: next }, replace: true, resetScroll: false })}
      options={options}
    >
      <div className="grid grid-cols-1 gap-4 pt-4">
        <Suspense key={id} fallback={<Loading />}>
          <Panel {...props} />
        </Suspense>
      </div>
    </Tabs>
  );
}
