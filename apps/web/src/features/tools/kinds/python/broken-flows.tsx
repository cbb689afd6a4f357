import type { BrokenFlow } from '@bridle/api';
import type { ReactNode } from 'react';
import { Notice } from '../../../../ui/notice.tsx';

/** The flows that a changed signature no longer fits, and why. */
export function BrokenFlows({ breaks }: { breaks: BrokenFlow[] }): ReactNode {
  if (breaks.length === 0) return null;
  return (
    <Notice tone="waiting">
      These flows do not fit this signature:
      <ul aria-label="Flows that would break" className="mt-1 grid gap-1">
        {breaks.map(({ slug, name, in: place, problems }) => (
          <li key={`${slug} ${place}`}>
            <b className="font-semibold">{name}</b> ({place}). {problems.join(' ')}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
