import { clsx } from 'clsx';
import type { ReactNode } from 'react';

/** A count of things that wait for a person. Nothing is shown for none. */
export function Badge({ count, className }: { count: number; className?: string }): ReactNode {
  if (count === 0) return null;
  return (
    <span
      className={clsx(
        'inline-flex h-4 min-w-4 items-center justify-center rounded-pill bg-waiting px-1 text-2xs font-semibold text-surface',
        className,
      )}
    >
      {count > 99 ? '99+' : count}
    </span>
  );
}
