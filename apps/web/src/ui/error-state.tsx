import { RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { EmptyState } from './empty-state.tsx';

interface ErrorStateProps {
  error: unknown;
  title?: string;
  onRetry?: () => void;
}

/** Says why something could not be shown. */
export function ErrorState({ error, title = 'This could not be loaded', onRetry }: ErrorStateProps): ReactNode {
  return (
    <EmptyState
      role="alert"
      icon={TriangleAlert}
      title={title}
      action={
        onRetry && (
          <Button icon={RotateCw} onClick={() => onRetry()}>
            Try again
          </Button>
        )
      }
    >
      {error instanceof Error ? error.message : String(error)}
    </EmptyState>
  );
}
