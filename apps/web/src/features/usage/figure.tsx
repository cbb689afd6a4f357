import type { ReactNode } from 'react';

/** A large number under its name, and any chart of it. */
export function Figure({ label, value, children }: { label: string; value: string; children?: ReactNode }): ReactNode {
  return (
    <figure aria-label={label} className="min-w-0 flex-1 px-4 py-3 not-last:border-r">
      <figcaption className="text-sm text-text-3">{label}</figcaption>
      <p className="text-xl font-semibold tabular-nums">{value}</p>
      {children}
    </figure>
  );
}
