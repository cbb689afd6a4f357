import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { useToolDraft } from './draft/studio-context.ts';

/** What the import had to say of the draft. */
export function ImportNotes(): ReactNode {
  const { notes } = useToolDraft();
  if (notes.length === 0) return null;
  return (
    <Notice>
      <ul aria-label="Notes from the import" className="list-disc pl-4 wrap-anywhere">
        {[...new Set(notes)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Notice>
  );
}
