import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, Suspense } from 'react';
import { Loading } from '../../ui/loading.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { triggerViews } from '../triggers/registry.ts';
import type { TriggerTab } from '../triggers/trigger-view.ts';
import type { WayProps } from './way.ts';

/** The first is shown when the address names none. */
const tabs = Object.values(triggerViews).flatMap(({ tab }) => tab ?? []) as [TriggerTab, ...TriggerTab[]];
const options = tabs.map(({ id, label }) => ({ value: id, label }));

/** Every way to call a published flow, one at a time. The address holds which. */
export function Ways(props: WayProps): ReactNode {
  const { way } = useSearch({ from: '/shell/flows/$slug/endpoint' });
  const navigate = useNavigate({ from: '/flows/$slug/endpoint' });
  const { id, Panel } = tabs.find((other) => other.id === way) ?? tabs[0];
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
