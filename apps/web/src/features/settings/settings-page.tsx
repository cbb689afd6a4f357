import { Link, useParams } from '@tanstack/react-router';
import {
  CalendarClock,
  KeyRound,
  LockKeyhole,
  Mail,
  NotebookPen,
  ScrollText,
  Search,
  Sparkles,
  UserRound,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { NotFoundPage } from '../../shell/not-found-page.tsx';
import { Page } from '../../ui/page.tsx';
import { useAccount } from '../auth/session.ts';
import { AccountSection } from './account/account-section.tsx';
import { AuditSection } from './audit/audit-section.tsx';
import { KeysSection } from './keys/keys-section.tsx';
import { MailSection } from './mail/mail-section.tsx';
import { MemorySection } from './memory/memory-section.tsx';
import { PeopleSection } from './people/people-section.tsx';
import { ProvidersSection } from './providers/providers-section.tsx';
import { RetentionSection } from './retention/retention-section.tsx';
import { SearchSection } from './search/search-section.tsx';
import { SecretsSection } from './secrets/secrets-section.tsx';

const sections = [
  { id: 'providers', title: 'Providers', icon: Sparkles, Content: ProvidersSection },
  { id: 'secrets', title: 'Secrets', icon: LockKeyhole, Content: SecretsSection },
  { id: 'mail', title: 'Mail', icon: Mail, Content: MailSection },
  { id: 'search', title: 'Web search', icon: Search, Content: SearchSection },
  { id: 'memory', title: 'Memory', icon: NotebookPen, Content: MemorySection },
  { id: 'keys', title: 'API keys', icon: KeyRound, Content: KeysSection },
  { id: 'people', title: 'People', icon: Users, Content: PeopleSection, forAdmins: true },
  { id: 'retention', title: 'Retention', icon: CalendarClock, Content: RetentionSection },
  { id: 'audit', title: 'Audit log', icon: ScrollText, Content: AuditSection },
  { id: 'account', title: 'Account', icon: UserRound, Content: AccountSection },
];

/** The settings, one section at a time. */
export function SettingsPage(): ReactNode {
  const { section } = useParams({ from: '/shell/settings/$section' });
  const { admin } = useAccount();
  const offered = sections.filter(({ forAdmins }) => admin || !forAdmins);
  const chosen = offered.find(({ id }) => id === section);
  if (!chosen) return <NotFoundPage />;
  return (
    <Page title={chosen.title} breadcrumb={<span>Settings</span>} layout="full">
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <nav
          aria-label="Settings"
          className="flex shrink-0 gap-0.5 bg-surface p-2 max-lg:flex-wrap max-lg:border-b lg:w-52 lg:flex-col lg:border-r"
        >
          {offered.map(({ id, title, icon: Icon }) => (
            <Link
              key={id}
              to="/settings/$section"
              params={{ section: id }}
              className="flex h-8 items-center gap-2 rounded-control px-2 font-medium text-text-2 hover:bg-surface-hover aria-[current]:bg-surface-hover aria-[current]:text-text"
            >
              <Icon className="max-lg:hidden" />
              {title}
            </Link>
          ))}
        </nav>
        <div className="relative min-w-0 flex-1 overflow-auto">
          <chosen.Content />
        </div>
      </div>
    </Page>
  );
}
