import type { FlowListItem } from '@bridle/api';
import { useQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { ChevronsUpDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { matchesSearch } from '../../matches-search.ts';
import { useFieldControl } from '../../ui/field.tsx';
import type { Option } from '../../ui/option.ts';
import { OptionLabel } from '../../ui/option-label.tsx';
import { Popover } from '../../ui/popover.tsx';
import { SearchList } from './search-list.tsx';
import { listedFlowQuery, useFlowPages } from './use-flows.ts';

interface FlowPickerProps {
  /** A slug, or nothing. */
  value: string;
  onChange(slug: string): void;
  /** Offers only flows that have a live version. */
  onlyLive?: boolean;
  /** What choosing no flow is called, where that is a choice. */
  none?: string;
  'aria-label'?: string;
  className?: string;
}

function optionOf({ slug, name, liveVersion }: FlowListItem, onlyLive: boolean | undefined): Option<string> {
  return { value: slug, label: name, hint: onlyLive && liveVersion ? `${slug} · v${liveVersion}` : undefined };
}

function FlowOptions({ value, onChange, onlyLive, none }: FlowPickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const pages = useFlowPages({ q: search, live: onlyLive ? 'true' : undefined });
  const { data, error, isPlaceholderData } = pages;
  // Until the answer comes, Enter must not take a flow of the search before.
  const flows = data?.items.filter(({ name, slug }) => !isPlaceholderData || matchesSearch(search, name, slug)) ?? [];
  const nothing = onlyLive ? 'Publish a flow first: only a live version can be called.' : 'There are no flows yet.';
  const empty = !data || isPlaceholderData ? 'Listing flows…' : search ? 'No flow matches.' : nothing;
  return (
    <SearchList
      label="Search by name or tag"
      search={search}
      onSearch={setSearch}
      options={[
        ...(none && !search ? [{ value: '', label: none }] : []),
        ...flows.map((flow) => optionOf(flow, onlyLive)),
      ]}
      chosen={[value]}
      onPick={onChange}
      note={error?.message ?? (flows.length === 0 && empty)}
      onMore={pages.hasNextPage && !isPlaceholderData && (() => void pages.fetchNextPage())}
    />
  );
}

/** Picks one of the workspace's flows. It lists them only while it is open, and the server searches. */
export function FlowPicker(props: FlowPickerProps): ReactNode {
  const { value, onChange, onlyLive, none, className } = props;
  const field = useFieldControl(props['aria-label']);
  const [isOpen, setOpen] = useState(false);
  const chosen = useQuery(listedFlowQuery(value)).data;

  function pick(slug: string): void {
    setOpen(false);
    if (slug !== value) onChange(slug);
  }

  const trigger = (
    <button
      type="button"
      role="combobox"
      aria-expanded={isOpen}
      className={clsx('control flex items-center justify-between gap-2 text-left', className)}
      {...field}
    >
      {chosen ? (
        <OptionLabel option={optionOf(chosen, onlyLive)} />
      ) : (
        <span className={clsx('truncate', (value || !none) && 'text-text-3')}>
          {value || none || 'Choose a published flow'}
        </span>
      )}
      <ChevronsUpDown className="size-3 text-text-3" />
    </button>
  );
  return (
    <Popover aria-label="Choose a flow" trigger={trigger} open={isOpen} onOpenChange={setOpen} className="w-80">
      <FlowOptions {...props} onChange={pick} />
    </Popover>
  );
}
