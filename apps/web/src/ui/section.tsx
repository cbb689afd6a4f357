import { clsx } from 'clsx';
import type { ReactNode } from 'react';

export interface SectionProps {
  title?: ReactNode;
  hint?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** The title row of a Section or Card. */
export function SectionHeader({ title, hint, actions, className }: SectionProps): ReactNode {
  if (!title) return null;
  return (
    <header className={clsx('flex shrink-0 items-center gap-x-2 gap-y-1 max-sm:flex-wrap', className)}>
      <h2 className="max-w-full shrink-0 font-semibold wrap-anywhere">{title}</h2>
      <div className="min-w-0 flex-1 text-sm text-text-3 max-sm:flex-auto">{hint}</div>
      {actions && <div className="flex max-w-full shrink-0 flex-wrap items-center gap-2 text-sm">{actions}</div>}
    </header>
  );
}

/** A padded part of a side panel, ruled off from the next. */
export function Section({ className, children, ...header }: SectionProps): ReactNode {
  return (
    <section className={clsx('flex flex-col gap-2 px-4 py-3.5 not-last:border-b', className)}>
      <SectionHeader {...header} />
      {children}
    </section>
  );
}
