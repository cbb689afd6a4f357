import type { ReactNode } from 'react';
import type { SectionProps } from '../../../ui/section.tsx';

/** One part of a webhook's card. */
export function Part({ title, hint, actions, children }: Omit<SectionProps, 'className'>): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2 text-sm">
        <h3 className="font-medium text-text-2">{title}</h3>
        <p className="mr-auto text-text-3">{hint}</p>
        {actions}
      </div>
      {children}
    </div>
  );
}
