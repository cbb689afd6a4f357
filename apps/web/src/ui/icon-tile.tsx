import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface IconTileProps {
  icon: LucideIcon;
  size?: 'md' | 'lg';
  /** Fills the tile, as for an agent. */
  solid?: boolean;
  className?: string;
}

/** An icon on a rounded square. */
export function IconTile({ icon: Icon, size = 'md', solid, className }: IconTileProps): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex shrink-0 items-center justify-center rounded-control',
        size === 'lg' ? 'size-8 *:size-4' : 'size-6',
        solid ? 'bg-primary text-on-primary' : 'bg-surface-hover',
        className,
      )}
    >
      <Icon />
    </span>
  );
}
