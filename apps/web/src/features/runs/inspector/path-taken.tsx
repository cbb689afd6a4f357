import type { FlowFile, RunState } from '@bridle/flow';
import type { UseQueryResult } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../../../ui/icon-button.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { FlowPreview } from '../../canvas/flow-preview.tsx';

interface PathTakenProps {
  flow: UseQueryResult<FlowFile>;
  run: RunState;
  /** A node's id. */
  selected: string | undefined;
  onSelect: (nodeId: string) => void;
}

/** The flow as it was when it ran, with what became of each node. */
export function PathTaken({ flow, ...preview }: PathTakenProps): ReactNode {
  const [isLarge, setLarge] = useState(false);
  return (
    <section
      aria-label="Path taken"
      className={clsx('relative flex min-h-32 overflow-hidden bg-canvas', isLarge ? 'h-[55vh]' : 'h-51')}
    >
      <QueryBoundary query={flow}>{(file) => <FlowPreview flow={file} {...preview} />}</QueryBoundary>
      <h2 className="pointer-events-none absolute top-3 left-4 text-xs font-medium text-text-3">Path taken</h2>
      <IconButton
        size="sm"
        icon={isLarge ? Minimize2 : Maximize2}
        label={isLarge ? 'Shrink the path' : 'Enlarge the path'}
        className="absolute top-2 right-3"
        onClick={() => setLarge(!isLarge)}
      />
    </section>
  );
}
