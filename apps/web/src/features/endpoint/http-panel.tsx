import type { ReactNode } from 'react';
import { ReferenceCard } from './reference-card.tsx';
import { SnippetCard } from './snippet-card.tsx';
import type { WayProps } from './way.ts';

/** Calling the flow's own URL with a key. */
export function HttpPanel({ summary, apiKey, example }: WayProps): ReactNode {
  return (
    <>
      <SnippetCard call={{ url: summary.url, key: apiKey, ...example }} />
      <ReferenceCard slug={summary.slug} />
    </>
  );
}
