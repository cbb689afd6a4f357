import { Command } from 'cmdk';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Option } from '../../ui/option.ts';
import { OptionLabel } from '../../ui/option-label.tsx';

interface SearchListProps {
  /** Names the search box. */
  label: string;
  search: string;
  onSearch(search: string): void;
  /** Those that match, as far as they are shown. */
  options: Option<string>[];
  chosen: string[];
  onPick(value: string): void;
  /** Says why there are no options, or no more. */
  note?: string | false;
  onMore?: (() => void) | false;
}

/** A search box over a list that may be too long to show whole. */
export function SearchList(props: SearchListProps): ReactNode {
  const { label, search, onSearch, options, chosen, onPick, note, onMore } = props;
  return (
    <Command label={label} loop shouldFilter={false} vimBindings={false}>
      <Command.Input
        value={search}
        onValueChange={onSearch}
        maxLength={200}
        placeholder={label}
        className="h-9 w-full border-b px-3 outline-none"
      />
      <Command.List label="Results" className="max-h-72 overflow-auto p-1">
        {options.map((option) => (
          <Command.Item
            key={option.value}
            value={`=${option.value}`}
            onSelect={() => onPick(option.value)}
            className="menu-item justify-between"
          >
            <OptionLabel option={option} />
            {chosen.includes(option.value) && <Check aria-label="Chosen" />}
          </Command.Item>
        ))}
        {onMore && (
          <Command.Item value="more" onSelect={onMore} className="menu-item text-accent">
            Show more
          </Command.Item>
        )}
      </Command.List>
      <p role="status" className="px-3 pb-2 text-sm text-text-3 empty:hidden">
        {note}
      </p>
    </Command>
  );
}
