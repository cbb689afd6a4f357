import { type FlowFile, openings } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useVersionFile } from './use-version.ts';

interface OpeningsNoticeProps {
  slug: string;
  liveVersion: number;
  next: FlowFile;
}

/** Says which triggers a file would switch on or open wider, in place of the live version. */
export function OpeningsNotice({ slug, liveVersion, next }: OpeningsNoticeProps): ReactNode {
  return (
    <QueryBoundary query={useVersionFile(slug, liveVersion)}>
      {(live) => {
        const opens = openings(live, next);
        return opens.length > 0 && <Notice tone="waiting">It {new Intl.ListFormat('en').format(opens)}.</Notice>;
      }}
    </QueryBoundary>
  );
}
