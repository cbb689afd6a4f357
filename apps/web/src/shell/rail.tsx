import { Link } from '@tanstack/react-router';
import {
  ChartNoAxesColumn,
  Hand,
  History,
  type LucideIcon,
  MessageSquare,
  Settings,
  Users,
  Workflow,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { Logo } from './logo.tsx';

interface RailLinkProps {
  to: '/flows' | '/runs' | '/tools' | '/customers' | '/approvals' | '/chat' | '/usage' | '/settings';
  icon: LucideIcon;
  label: string;
  count?: number;
}

function RailLink({ to, icon: Icon, label, count = 0 }: RailLinkProps): ReactNode {
  return (
    <Link
      to={to}
      className="group relative flex flex-col items-center gap-0.5 rounded-control py-1.5 text-2xs text-text-2 max-md:flex-auto md:w-15 -outline-offset-2 aria-[current]:font-semibold aria-[current]:text-text"
    >
      <span className="flex h-7 w-9 items-center justify-center rounded-control group-hover:bg-surface-hover group-aria-[current]:bg-surface-hover">
        <Icon className="size-4" />
      </span>
      {label}
      <Badge count={count} className="absolute top-0.5 right-2" />
    </Link>
  );
}

/** The app's main navigation: down the side, or along the bottom of a phone. */
export function Rail({ approvalCount, account }: { approvalCount: number; account: ReactNode }): ReactNode {
  return (
    <nav
      aria-label="Main"
      className="flex shrink-0 items-center bg-surface max-md:overflow-x-auto max-md:border-t max-md:px-1 md:w-rail md:flex-col md:border-r md:py-2.5"
    >
      <Link to="/" className="mb-3.5 rounded-card max-md:hidden">
        <Logo />
      </Link>
      <RailLink to="/flows" icon={Workflow} label="Flows" />
      <RailLink to="/runs" icon={History} label="Runs" />
      <RailLink to="/tools" icon={Wrench} label="Tools" />
      <RailLink to="/customers" icon={Users} label="Customers" />
      <RailLink to="/approvals" icon={Hand} label="Approvals" count={approvalCount} />
      <RailLink to="/chat" icon={MessageSquare} label="Chat" />
      <RailLink to="/usage" icon={ChartNoAxesColumn} label="Usage" />
      <div className="flex-1 max-md:hidden" />
      <RailLink to="/settings" icon={Settings} label="Settings" />
      <div className="max-md:px-1 md:mt-2 md:mb-1">{account}</div>
    </nav>
  );
}
