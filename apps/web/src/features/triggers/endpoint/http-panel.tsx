import type { ReactNode } from 'react';
import { ReferenceCard } from '../../endpoint/reference-card.tsx';
import type { WayProps } from '../../endpoint/way.ts';
import { SnippetCard } from './snippet-card.tsx';

/** Calling the flow's own URL with a key. */
export function HttpPanel({ summary, apiKey, example }: WayProps): ReactNode {
  return (
    <>
      <SnippetCard call={{ url: summary.url, key: apiKey, ...example }} />
      <ReferenceCard slug={summary.slug} />
    </>
  );
}
