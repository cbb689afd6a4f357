import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

/** The text and background of each tone. */
export const toneClasses = {
  neutral: 'bg-surface-hover text-text-2',
  accent: 'bg-accent-bg text-accent',
  succeeded: 'bg-succeeded-bg text-succeeded',
  running: 'bg-running-bg text-running',
  waiting: 'bg-waiting-bg text-waiting',
  failed: 'bg-failed-bg text-failed',
  skipped: 'bg-skipped-bg text-skipped',
  fixed: 'bg-class-fixed-bg text-class-fixed',
  ai: 'bg-class-ai-bg text-class-ai',
  customer: 'bg-class-customer-bg text-class-customer',
  secret: 'bg-class-secret-bg text-class-secret',
};

export type Tone = keyof typeof toneClasses;

export interface ChipProps extends ComponentProps<'span'> {
  tone?: Tone;
  icon?: LucideIcon;
  mono?: boolean;
  pill?: boolean;
}

/** A small tinted label. */
export function Chip({
  tone = 'neutral',
  icon: Icon,
  mono,
  pill,
  className,
  children,
  ...props
}: ChipProps): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex max-w-full shrink-0 items-center gap-1 align-middle',
        pill ? 'h-6 rounded-pill px-2 text-sm' : 'h-chip rounded-chip px-1.5 text-xs',
        mono ? 'font-mono' : 'font-sans font-medium',
        toneClasses[tone],
        className,
      )}
      {...props}
    >
      {Icon && <Icon className={pill ? undefined : 'size-3'} />}
      <span className="truncate">{children}</span>
    </span>
  );
}
