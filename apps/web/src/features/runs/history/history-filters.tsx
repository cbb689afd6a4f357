import { useQuery } from '@tanstack/react-query';
import { ListFilter, Search } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { Input } from '../../../ui/input.tsx';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { statusLooks } from '../../../ui/status.tsx';
import { useRunsLocation } from '../use-runs-location.ts';
import { periods } from './use-run-history.ts';

const TYPING_PAUSE_MILLISECONDS = 200;
const usualStatuses = ['waiting', 'failed'] as const;
const otherStatuses = ['running', 'succeeded', 'cancelled'] as const;

function TextFilter(): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const [typed, setTyped] = useState<string>();
  const apply = useEffectEvent((q: string) => setSearch({ q }));
  if (typed === (search.q ?? '')) setTyped(undefined);
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => apply(typed), TYPING_PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Input
      type="search"
      icon={Search}
      aria-label="Search runs"
      placeholder="Run, customer or text"
      maxLength={200}
      className="min-w-0 flex-1 [&>input]:text-sm"
      value={typed ?? search.q ?? ''}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}

/** Narrows the history of all flows to one. */
export function FlowFilter(): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const flows = useQuery({ queryKey: ['GET /api/flows'], queryFn: () => api.call('GET /api/flows') });
  const options = flows.data?.items.map(({ slug, name }) => ({ value: slug, label: name })) ?? [];
  return (
    <Select
      aria-label="Flow"
      className="ml-2 w-53!"
      value={search.flow ?? ''}
      options={[{ value: '', label: 'All flows' }, ...options]}
      onChange={(flow) => setSearch({ flow })}
    />
  );
}

/** Narrows the history by text, time and status. The filters live in the URL. */
export function HistoryFilters(): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const shown = [...usualStatuses, ...otherStatuses.filter((status) => status === search.status)];
  return (
    <search className="grid shrink-0 grid-cols-1 gap-2 p-3">
      <div className="flex gap-2">
        <TextFilter />
        <Select
          aria-label="Time"
          className="w-auto! shrink-0 gap-1! text-sm font-medium"
          value={search.since ?? ''}
          options={periods}
          onChange={(since) => setSearch({ since })}
        />
      </div>
      <div className="flex rounded-control bg-surface-hover">
        <Segmented
          aria-label="Status"
          className="min-w-0 flex-1 *:px-1!"
          value={search.status ?? ''}
          options={[{ value: '', label: 'All' }, ...shown.map((value) => ({ value, label: statusLooks[value].label }))]}
          onChange={(status) => setSearch({ status })}
        />
        <Menu trigger={<Button variant="ghost" icon={ListFilter} aria-label="More statuses" />}>
          {otherStatuses.map((status) => (
            <MenuItem
              key={status}
              icon={statusLooks[status].icon}
              checked={status === search.status}
              onSelect={() => setSearch({ status })}
            >
              {statusLooks[status].label}
            </MenuItem>
          ))}
        </Menu>
      </div>
    </search>
  );
}
