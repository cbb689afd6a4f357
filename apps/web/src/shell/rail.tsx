import { Link } from '@tanstack/react-router';
import { Hand, History, type LucideIcon, MessageSquare, Settings, Users, Workflow, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { Logo } from './logo.tsx';

interface RailLinkProps {
  to: '/flows' | '/runs' | '/tools' | '/customers' | '/approvals' | '/chat' | '/settings';
  icon: LucideIcon;
  label: string;
  count?: number;
}

function RailLink({ to, icon: Icon, label, count = 0 }: RailLinkProps): ReactNode {
  return (
    <Link
      to={to}
      className="group relative flex w-15 flex-col items-center gap-0.5 rounded-control py-1.5 text-2xs text-text-2 -outline-offset-2 aria-[current]:font-semibold aria-[current]:text-text"
    >
      <span className="flex h-7 w-9 items-center justify-center rounded-control group-hover:bg-surface-hover group-aria-[current]:bg-surface-hover">
        <Icon className="size-4" />
      </span>
      {label}
      <Badge count={count} className="absolute top-0.5 right-2" />
    </Link>
  );
}

/** The app's main navigation. */
export function Rail({ approvalCount, account }: { approvalCount?: number; account?: ReactNode }): ReactNode {
  return (
    <nav aria-label="Main" className="flex w-rail shrink-0 flex-col items-center border-r bg-surface py-2.5">
      <Link to="/" className="mb-3.5 rounded-card">
        <Logo />
      </Link>
      <RailLink to="/flows" icon={Workflow} label="Flows" />
      <RailLink to="/runs" icon={History} label="Runs" />
      <RailLink to="/tools" icon={Wrench} label="Tools" />
      <RailLink to="/customers" icon={Users} label="Customers" />
      <RailLink to="/approvals" icon={Hand} label="Approvals" count={approvalCount} />
      <RailLink to="/chat" icon={MessageSquare} label="Chat" />
      <div className="flex-1" />
      <RailLink to="/settings" icon={Settings} label="Settings" />
      {account && <div className="mt-2 mb-1">{account}</div>}
    </nav>
  );
}
