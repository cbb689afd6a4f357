import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconTile } from '../../ui/icon-tile.tsx';

interface SettingRowProps {
  icon: LucideIcon;
  title: ReactNode;
  labels?: ReactNode;
  detail: ReactNode;
  actions?: ReactNode;
  /** Shown below the row, such as a test's result. */
  children?: ReactNode;
}

/** One item of a list of providers, secrets or keys. */
export function SettingRow({ icon, title, labels, detail, actions, children }: SettingRowProps): ReactNode {
  return (
    <li className="grid grid-cols-1 gap-2.5 px-4 py-2.5 not-last:border-b">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <IconTile icon={icon} size="lg" />
        <div className="min-w-0 grow basis-48">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
            <span className="truncate font-semibold">{title}</span>
            {labels}
          </div>
          <div className="text-sm text-text-3 wrap-anywhere">{detail}</div>
        </div>
        <div className="ml-auto flex flex-wrap items-center gap-1.5 empty:hidden">{actions}</div>
      </div>
      {children}
    </li>
  );
}
