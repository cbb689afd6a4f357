import type { ReactNode } from 'react';

/** A key on the keyboard. */
export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-flex h-4 min-w-4 items-center justify-center rounded-chip bg-surface-hover px-1 font-sans text-xs font-medium text-text-3">
      {children}
    </kbd>
  );
}
