import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { useApi } from '../../../use-api.ts';
import { CommitInput } from '../../flow/commit-input.tsx';
import { keyOption, useKeys } from '../use-keys.ts';
import { DEFAULT_RANGE, ranges, type UsageSearch } from './usage-search.ts';

const rangeOptions = Object.entries(ranges).map(([range, days]) => ({
  value: range as keyof typeof ranges,
  label: days === 1 ? '24 hours' : `${days} days`,
}));

/** Chooses the time, and whose usage is shown. */
export function Filters({
  search,
  onChange,
}: {
  search: UsageSearch;
  onChange: (change: UsageSearch) => void;
}): ReactNode {
  const flows = useApi('GET /api/flows');
  const flowOptions = (flows.data?.items ?? []).map(({ slug, name }) => ({ value: slug, label: name }));
  const keyOptions = (useKeys() ?? []).map(keyOption);
  const { range = DEFAULT_RANGE, flow = '', key = '', customer = '' } = search;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select
        aria-label="Flow"
        className="w-44!"
        value={flow}
        options={[{ value: '', label: 'All flows' }, ...flowOptions]}
        onChange={(next) => onChange({ flow: next })}
      />
      <Select
        aria-label="Key"
        className="w-44!"
        value={key}
        options={[{ value: '', label: 'All keys' }, ...keyOptions]}
        onChange={(next) => onChange({ key: next })}
      />
      <CommitInput
        aria-label="Customer"
        placeholder="Customer id"
        className="w-44! placeholder:font-sans placeholder:text-md"
        value={customer}
        onCommit={(next) => onChange({ customer: next })}
      />
      {(flow || key || customer) && (
        <Button variant="ghost" icon={X} onClick={() => onChange({ flow: '', key: '', customer: '' })}>
          Clear filters
        </Button>
      )}
      <Segmented
        aria-label="Time"
        className="md:ml-auto"
        value={range}
        options={rangeOptions}
        onChange={(next) => onChange({ range: next })}
      />
    </div>
  );
}
