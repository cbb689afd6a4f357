import type { FlowVersion } from '@bridle/flow/api';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Chip } from '../../ui/chip.tsx';

interface VersionListProps {
  versions: FlowVersion[];
  chosen: number;
  onChoose: (version: number) => void;
}

/** A flow's versions, the newest first. */
export function VersionList({ versions, chosen, onChoose }: VersionListProps): ReactNode {
  return (
    <ul aria-label="Versions" className="w-74 shrink-0 overflow-auto border-r bg-surface">
      {versions.map(({ version, note, live, createdAt }) => (
        <li key={version} className="border-b">
          <button
            type="button"
            aria-current={version === chosen}
            onClick={() => onChoose(version)}
            className="grid w-full grid-cols-1 gap-0.5 border-l-2 border-l-transparent py-2 pr-3 pl-3.5 text-left -outline-offset-2 hover:bg-surface-sunken aria-[current=true]:border-l-accent aria-[current=true]:bg-accent-bg"
          >
            <span className="flex h-chip items-center gap-2">
              <span className="font-semibold">v{version}</span>
              {live && <Chip tone="succeeded">Live</Chip>}
              <span className="ml-auto text-sm text-text-3 tabular-nums">{formatDayAndTime(createdAt)}</span>
            </span>
            <span className="truncate text-sm text-text-3">{note || 'No note'}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
