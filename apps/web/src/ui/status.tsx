import { clsx } from 'clsx';
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleQuestionMark,
  CircleX,
  GitBranch,
  Hand,
  LoaderCircle,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip, type ChipProps } from './chip.tsx';

/** How each status of a run, node or call is shown. */
export const statusLooks = {
  running: { label: 'Running', icon: LoaderCircle, tone: 'running', text: 'text-running' },
  waiting: { label: 'Waiting', icon: Hand, tone: 'waiting', text: 'text-waiting' },
  succeeded: { label: 'Succeeded', icon: CircleCheck, tone: 'succeeded', text: 'text-succeeded' },
  failed: { label: 'Failed', icon: CircleX, tone: 'failed', text: 'text-failed' },
  cancelled: { label: 'Cancelled', icon: CircleMinus, tone: 'skipped', text: 'text-skipped' },
  skipped: { label: 'Skipped', icon: CircleDashed, tone: 'skipped', text: 'text-skipped' },
  refused: { label: 'Refused', icon: Ban, tone: 'failed', text: 'text-failed' },
  diverged: { label: 'Diverged', icon: GitBranch, tone: 'waiting', text: 'text-waiting' },
  unknown: { label: 'Unknown', icon: CircleQuestionMark, tone: 'waiting', text: 'text-waiting' },
} as const;

export type Status = keyof typeof statusLooks;

/** A status as a coloured, named icon. */
export function StatusIcon({ status, className }: { status: Status; className?: string }): ReactNode {
  const { icon: Icon, label, text } = statusLooks[status];
  return (
    <Icon
      role="img"
      aria-label={label}
      className={clsx(text, status === 'running' && 'motion-safe:animate-spin', className)}
    />
  );
}

/** A status as a chip. Children replace its name. */
export function StatusChip({ status, className, children, ...props }: ChipProps & { status: Status }): ReactNode {
  const { icon, label, tone } = statusLooks[status];
  return (
    <Chip
      tone={tone}
      icon={icon}
      className={clsx(status === 'running' && 'motion-safe:[&>svg]:animate-spin', className)}
      {...props}
    >
      {children ?? label}
    </Chip>
  );
}
