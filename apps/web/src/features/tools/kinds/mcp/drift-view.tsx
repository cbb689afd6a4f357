import type { Drift } from '@bridle/flow';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '../../../../ui/chip.tsx';

/** Says that a tool is no longer on its server as it was reviewed. */
export function DriftChip({ drift }: { drift: Drift }): ReactNode {
  const changed = drift.loosened ? 'Changed on its server: calls wait for a person' : 'Changed on its server';
  return (
    <Chip tone={drift.removed ? 'failed' : 'waiting'} icon={TriangleAlert}>
      {drift.removed ? 'Removed from its server' : changed}
    </Chip>
  );
}

/** What the server has changed, a line each. */
export function DriftChanges({ drift }: { drift: Drift }): ReactNode {
  return (
    <ul aria-label="Changes on the server" className="grid list-disc gap-1 pl-4 text-sm wrap-anywhere empty:hidden">
      {drift.loosened && <li className="font-semibold text-text">{drift.loosened}</li>}
      {drift.changes.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
