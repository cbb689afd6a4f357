import type { StaleCaller } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';

/** The calling flows for whose sake a version was refused, if that is why it was. */
export function staleCallersIn(error: unknown): StaleCaller[] | undefined {
  return error instanceof ApiError && error.code === 'stale_callers'
    ? (error.problem.callers as StaleCaller[])
    : undefined;
}

/** Lists the live flows that use names which a version lacks. */
export function StaleCallers({ callers }: { callers: StaleCaller[] }): ReactNode {
  return (
    <Notice tone="failed">
      Live flows that call this one use names that this version lacks. They would fail, or go on without those values.
      <ul className="mt-1 grid list-disc gap-1 pl-4">
        {callers.map(({ slug, name, uses }) => (
          <li key={slug}>
            <Link to="/flows/$slug" params={{ slug }} target="_blank" className="underline">
              {name}
            </Link>{' '}
            {new Intl.ListFormat('en').format(uses)}.
          </li>
        ))}
      </ul>
    </Notice>
  );
}
