import type { FlowTag } from '@bridle/api';
import { normalTag } from '@bridle/api';
import { Tag, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../format.ts';
import { refreshing } from '../../query-client.ts';
import { Button } from '../../ui/button.tsx';
import { Popover } from '../../ui/popover.tsx';
import { useApi } from '../../use-api.ts';
import { SearchList } from './search-list.tsx';

const MOST_SHOWN = 100;

interface TagFilterProps {
  chosen: string[];
  onToggle(tag: string): void;
}

function TagOptions({ tags, chosen, onToggle }: TagFilterProps & { tags: FlowTag[] }): ReactNode {
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(MOST_SHOWN);
  const found = tags.filter(({ name }) => name.includes(normalTag(search)));
  return (
    <SearchList
      label="Search tags"
      search={search}
      onSearch={setSearch}
      options={found.slice(0, shown).map(({ name, flows }) => ({ value: name, label: name, hint: formatCount(flows) }))}
      chosen={chosen}
      onPick={onToggle}
      note={found.length === 0 && 'No tag matches.'}
      onMore={found.length > shown && (() => setShown(shown * 2))}
    />
  );
}

/** Narrows the flow list to the flows that have all the chosen tags. It is absent until there is a tag. */
export function TagFilter({ chosen, onToggle }: TagFilterProps): ReactNode {
  const tags = useApi('GET /api/flow-tags', {}, { ...refreshing }).data?.items ?? [];
  const [isOpen, setOpen] = useState(false);
  if (tags.length === 0 && chosen.length === 0) return null;

  function pick(tag: string): void {
    setOpen(false);
    onToggle(tag);
  }

  return (
    <div className="flex flex-wrap items-center gap-2">
      <Popover
        aria-label="Tags"
        trigger={<Button icon={Tag}>Filter by tag</Button>}
        open={isOpen}
        onOpenChange={setOpen}
        className="w-64"
      >
        <TagOptions tags={tags} chosen={chosen} onToggle={pick} />
      </Popover>
      {chosen.map((tag) => (
        <Button
          key={tag}
          variant="ghost"
          aria-label={`Stop filtering by ${tag}`}
          className="max-w-full bg-accent-bg text-accent!"
          onClick={() => onToggle(tag)}
        >
          <span className="truncate">{tag}</span>
          <X className="size-3" />
        </Button>
      ))}
    </div>
  );
}
