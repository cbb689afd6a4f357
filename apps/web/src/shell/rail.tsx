import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useApprovalCount } from '../features/approvals/use-approval-count.ts';
import { Switcher } from '../features/workspaces/switcher.tsx';
import { Badge } from '../ui/badge.tsx';
import { OnlyWith } from '../ui/needs.tsx';
import { AccountMenu } from './account-menu.tsx';
import { Logo } from './logo.tsx';
import { type Screen, screens } from './screens.ts';

function ApprovalCount(): ReactNode {
  return <Badge count={useApprovalCount()} className="absolute top-0.5 right-2" />;
}

function RailLink({ to, icon: Icon, label }: Screen): ReactNode {
  return (
    <Link
      to={to}
      className={clsx(
        'group relative flex flex-col items-center gap-0.5 rounded-control py-1.5 text-2xs text-text-2 max-md:flex-auto md:w-15 -outline-offset-2 aria-[current]:font-semibold aria-[current]:text-text',
        to === '/settings' && 'md:mt-auto',
      )}
    >
      <span className="flex h-7 w-8 items-center justify-center rounded-control group-hover:bg-surface-hover group-aria-[current]:bg-surface-hover sm:w-9">
        <Icon className="size-4" />
      </span>
      <span className="max-sm:sr-only">{label}</span>
      {to === '/approvals' && <ApprovalCount />}
    </Link>
  );
}

/** The app's main navigation: down the side, or along the bottom of a phone. It has what the person's role opens. */
export function Rail(): ReactNode {
  return (
    <nav
      aria-label="Main"
      className="flex shrink-0 items-center bg-surface max-md:overflow-x-auto max-md:border-t max-md:px-1 md:w-rail md:flex-col md:overflow-x-hidden md:overflow-y-auto md:border-r md:py-2.5"
    >
      <Link to="/" className="mb-2 rounded-card max-md:hidden">
        <Logo />
      </Link>
      <Switcher />
      {screens.map((screen) => (
        <OnlyWith key={screen.to} needs={screen.needs}>
          <RailLink {...screen} />
        </OnlyWith>
      ))}
      <div className="max-md:px-1 md:mt-2 md:mb-1">
        <AccountMenu />
      </div>
    </nav>
  );
}
