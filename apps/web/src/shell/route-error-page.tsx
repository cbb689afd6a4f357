import type { ErrorComponentProps } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ErrorState } from '../ui/error-state.tsx';

/** Shown when a screen fails to load or draw. Reloading also fetches the files of an upgraded server. */
export function RouteErrorPage({ error }: ErrorComponentProps): ReactNode {
  return (
    <div className="flex h-full">
      <ErrorState title="This page could not be shown" error={error} onRetry={() => location.reload()} />
    </div>
  );
}
