import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { SectionHeader, type SectionProps } from './section.tsx';

/** A bordered box on the canvas colour. Its content runs to the edges, as a table should, unless `padded`. */
export function Card({ padded, className, children, ...header }: SectionProps & { padded?: boolean }): ReactNode {
  return (
    <section className={clsx('min-w-0 overflow-clip rounded-card border bg-surface', className)}>
      <SectionHeader className="min-h-10 border-b px-4 py-1.5" {...header} />
      {padded ? <div className="flex flex-col gap-3 p-4">{children}</div> : children}
    </section>
  );
}
