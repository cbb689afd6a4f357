import { runStatuses } from '@bridle/flow';
import { ListFilter, Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Field } from '../../../ui/field.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Popover } from '../../../ui/popover.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { statusLooks } from '../../../ui/status.tsx';
import { FlowPicker } from '../../flows/flow-picker.tsx';
import { useRunsLocation } from '../use-runs-location.ts';
import { DATES, periodOf, periods } from './time-filter.ts';
import { TypedFilter } from './typed-filter.tsx';
import { shortCount, useRunCounts } from './use-run-counts.ts';

const usualStatuses = ['waiting', 'failed'] as const;
const otherStatuses = ['running', 'succeeded', 'cancelled'] as const;

function MoreFilters(): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const statuses = runStatuses.map((value) => ({ value, label: statusLooks[value].label }));
  return (
    <Popover
      align="end"
      className="grid w-64 gap-3 p-3"
      trigger={<Button variant="ghost" icon={ListFilter} aria-label="More filters" />}
    >
      <Field label="Customer" hint="Their whole id.">
        <TypedFilter name="customer" mono maxLength={255} />
      </Field>
      <Field label="Status">
        <Select
          value={search.status ?? ''}
          options={[{ value: '', label: 'Any status' }, ...statuses]}
          onChange={(status) => setSearch({ status })}
        />
      </Field>
      <Checkbox
        label="Show replays and test cases’ runs"
        checked={Boolean(search.replays)}
        onChange={(isShown) => setSearch({ replays: isShown ? 'true' : undefined })}
      />
    </Popover>
  );
}

function DateRange(): ReactNode {
  const { from, to } = useRunsLocation().search;
  return (
    <div className="grid grid-cols-2 gap-x-2 gap-y-1">
      <Field label="From">
        <TypedFilter name="from" type="date" max="9999-12-31" className="px-1.5! text-sm" />
      </Field>
      <Field label="To">
        <TypedFilter name="to" type="date" max="9999-12-31" className="px-1.5! text-sm" />
      </Field>
      {from && to && from > to && (
        <p role="alert" className="col-span-2 text-sm text-failed">
          The first day is after the last.
        </p>
      )}
    </div>
  );
}

function ActiveFilter({ name, value }: { name: 'Status' | 'Customer' | 'Replays'; value: string }): ReactNode {
  const { setSearch } = useRunsLocation();
  const key = name.toLowerCase();
  return (
    <p className="flex items-center gap-1.5 rounded-control bg-accent-bg pl-2 text-sm text-text-2">
      {name} <span className="min-w-0 flex-1 truncate font-medium text-text">{value}</span>
      <IconButton
        size="sm"
        icon={X}
        label={`Clear the ${key} filter`}
        onClick={() => setSearch({ [key]: undefined })}
      />
    </p>
  );
}

/** Narrows the history of all flows to one. */
export function FlowFilter(): ReactNode {
  const { search, setSearch } = useRunsLocation();
  return (
    <FlowPicker
      aria-label="Flow"
      className="ml-2 w-53!"
      value={search.flow ?? ''}
      none="All flows"
      onChange={(flow) => setSearch({ flow })}
    />
  );
}

/** Narrows the history by text, time, status and customer. The filters live in the URL. */
export function HistoryFilters(): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const countOf = useRunCounts();
  const other = otherStatuses.find((status) => status === search.status);
  const statuses = [
    { value: '', label: 'All' },
    ...usualStatuses.map((value) => ({ value, label: statusLooks[value].label })),
  ];
  return (
    <search className="grid shrink-0 grid-cols-1 gap-2 p-3">
      <div className="flex gap-2">
        <TypedFilter
          name="q"
          icon={Search}
          aria-label="Search runs"
          placeholder="Run, customer or text"
          maxLength={200}
          className="min-w-0 flex-1 [&>input]:text-sm"
        />
        <Select
          aria-label="Time"
          className="w-auto! shrink-0 gap-1! text-sm font-medium"
          value={periodOf(search)}
          options={periods}
          onChange={(since) => setSearch({ since, from: undefined, to: undefined })}
        />
      </div>
      {periodOf(search) === DATES && <DateRange />}
      <div className="flex rounded-control bg-surface-hover">
        <Segmented
          aria-label="Status"
          className="min-w-0 flex-1 *:px-1!"
          value={search.status ?? ''}
          options={statuses.map((option) => ({ ...option, hint: shortCount(countOf(option.value)) }))}
          onChange={(status) => setSearch({ status })}
        />
        <MoreFilters />
      </div>
      {other && <ActiveFilter name="Status" value={statusLooks[other].label} />}
      {search.customer && <ActiveFilter name="Customer" value={search.customer} />}
      {search.replays && <ActiveFilter name="Replays" value="shown" />}
    </search>
  );
}
