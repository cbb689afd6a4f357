import type { FlowVersion } from '@bridle/api';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Chip } from '../../ui/chip.tsx';
import { useDraft } from '../flow/draft/draft-context.tsx';
import { useFlow } from '../flow/use-flow.ts';
import { DRAFT } from './edition.ts';

interface VersionListProps {
  versions: FlowVersion[];
  chosen: number;
  onChoose: (edition: number) => void;
}

/** A flow's draft and versions, the newest first. */
export function VersionList({ versions, chosen, onChoose }: VersionListProps): ReactNode {
  const flow = useFlow(useDraft().slug).data;
  const row = (edition: number, heading: ReactNode, note: string, by?: string): ReactNode => (
    <li key={edition} className="border-b">
      <button
        type="button"
        aria-current={edition === chosen}
        onClick={() => onChoose(edition)}
        className="grid w-full grid-cols-1 gap-0.5 border-l-2 border-l-transparent py-2 pr-3 pl-3.5 text-left -outline-offset-2 hover:bg-surface-sunken aria-[current=true]:border-l-accent aria-[current=true]:bg-accent-bg"
      >
        <span className="flex h-chip items-center gap-2 font-semibold">{heading}</span>
        <span className="truncate text-sm text-text-3">{note}</span>
        {by && <span className="truncate text-sm text-text-3">{by}</span>}
      </button>
    </li>
  );
  return (
    <ul
      aria-label="Versions"
      className="shrink-0 overflow-auto bg-surface max-md:max-h-44 max-md:border-b md:w-74 md:border-r"
    >
      {row(
        DRAFT,
        'Draft',
        flow?.changed ? 'Unpublished changes' : 'The same as the live version',
        flow?.changed && flow.updatedBy ? `Last edited by ${flow.updatedBy}` : undefined,
      )}
      {versions.map(({ version, note, live, by, createdAt }) =>
        row(
          version,
          <>
            v{version}
            {live && <Chip tone="succeeded">Live</Chip>}
            <span className="ml-auto text-sm font-normal text-text-3 tabular-nums">{formatDayAndTime(createdAt)}</span>
          </>,
          note || 'No note',
          by,
        ),
      )}
    </ul>
  );
}
