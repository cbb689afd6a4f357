import { clsx } from 'clsx';
import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { toneClasses } from './chip.tsx';

const icons = { neutral: Info, succeeded: CircleCheck, waiting: TriangleAlert, failed: CircleX };

interface NoticeProps extends ComponentProps<'div'> {
  tone?: keyof typeof icons;
}

/** A message in the flow of a form or panel. */
export function Notice({ tone = 'neutral', className, children, ...props }: NoticeProps): ReactNode {
  const Icon = icons[tone];
  return (
    <div
      role={tone === 'failed' ? 'alert' : 'status'}
      className={clsx('flex gap-2 rounded-control px-2.5 py-2 text-sm', toneClasses[tone], className)}
      {...props}
    >
      <Icon className="mt-0.5" />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  );
}
