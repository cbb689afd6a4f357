import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

/** A spinner that fades in late, so that a quick answer shows none. */
export function Loading({ label = 'Loading…' }: { label?: string }): ReactNode {
  return (
    <div
      role="status"
      className="flex flex-1 items-center justify-center gap-2 p-12 text-text-3 transition-opacity delay-200 starting:opacity-0"
    >
      <LoaderCircle className="motion-safe:animate-spin" />
      {label}
    </div>
  );
}
