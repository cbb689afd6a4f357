import { respondsWithFile } from '@bridle/flow';
import type { ReactNode } from 'react';
import { ReferenceCard } from '../../endpoint/reference-card.tsx';
import type { WayProps } from '../../endpoint/way.ts';
import { SnippetCard } from './snippet-card.tsx';

/** Calling the flow's own URL with a key. */
export function HttpPanel({ summary, live, apiKey, example }: WayProps): ReactNode {
  const answersFile = live.nodes.some((node) => node.kind === 'respond' && respondsWithFile(live, node));
  return (
    <>
      <SnippetCard call={{ url: summary.url, key: apiKey, answersFile, ...example }} />
      <ReferenceCard slug={summary.slug} />
    </>
  );
}
