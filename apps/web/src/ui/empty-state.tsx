import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconTile } from './icon-tile.tsx';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  role?: 'alert';
  children?: ReactNode;
}

/** Says why there is nothing here, and what to do next. */
export function EmptyState({ icon, title, action, role, children }: EmptyStateProps): ReactNode {
  return (
    <div role={role} className="flex flex-1 flex-col items-center justify-center gap-1 px-6 py-12 text-center">
      <IconTile icon={icon} size="lg" className="mb-2" />
      <h2 className="text-lg font-semibold">{title}</h2>
      {children && <div className="max-w-sm text-text-3 wrap-anywhere">{children}</div>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}
