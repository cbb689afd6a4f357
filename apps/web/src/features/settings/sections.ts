import type { RolePermission } from '@bridle/api';
import {
  Braces,
  Building2,
  Cable,
  CalendarClock,
  Fingerprint,
  Gauge,
  KeyRound,
  LockKeyhole,
  type LucideIcon,
  Mail,
  NotebookPen,
  Package,
  ScrollText,
  Search,
  Sparkles,
  UserRound,
  Users,
  UsersRound,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { CapsSection } from '../usage/caps/caps-section.tsx';
import { MembersSection } from '../workspaces/members-section.tsx';
import { WorkspaceSection } from '../workspaces/workspace-section.tsx';
import { AccountSection } from './account/account-section.tsx';
import { AuditSection } from './audit/audit-section.tsx';
import { ConnectionsSection } from './connections/connections-section.tsx';
import { KeysSection } from './keys/keys-section.tsx';
import { MailSection } from './mail/mail-section.tsx';
import { MemorySection } from './memory/memory-section.tsx';
import { PackagesSection } from './packages/packages-section.tsx';
import { PeopleSection } from './people/people-section.tsx';
import { ProvidersSection } from './providers/providers-section.tsx';
import { RetentionSection } from './retention/retention-section.tsx';
import { SearchSection } from './search/search-section.tsx';
import { SecretsSection } from './secrets/secrets-section.tsx';
import { SsoSection } from './sign-in/sso-section.tsx';
import { VariablesSection } from './variables/variables-section.tsx';

export interface Section {
  id: string;
  title: string;
  icon: LucideIcon;
  Content: () => ReactNode;
  /** What reading it asks of a role. */
  needs?: RolePermission;
  forAdmins?: boolean;
}

/** The settings, by whose they are. */
export const sectionGroups: Record<string, Section[]> = {
  'This workspace': [
    { id: 'workspace', title: 'Workspace', icon: Building2, Content: WorkspaceSection },
    { id: 'members', title: 'Members', icon: UsersRound, Content: MembersSection, needs: 'read' },
    { id: 'providers', title: 'Providers', icon: Sparkles, Content: ProvidersSection, needs: 'read' },
    { id: 'secrets', title: 'Secrets', icon: LockKeyhole, Content: SecretsSection, needs: 'read' },
    { id: 'connections', title: 'Connections', icon: Cable, Content: ConnectionsSection, needs: 'read' },
    { id: 'variables', title: 'Variables', icon: Braces, Content: VariablesSection, needs: 'read' },
    { id: 'packages', title: 'Python packages', icon: Package, Content: PackagesSection, needs: 'read' },
    { id: 'keys', title: 'API keys', icon: KeyRound, Content: KeysSection },
    { id: 'audit', title: 'Audit log', icon: ScrollText, Content: AuditSection },
  ],
  You: [
    { id: 'account', title: 'Account', icon: UserRound, Content: AccountSection },
    { id: 'memory', title: 'Memory', icon: NotebookPen, Content: MemorySection, needs: 'run' },
  ],
  'This server': [
    { id: 'people', title: 'People', icon: Users, Content: PeopleSection, forAdmins: true },
    { id: 'sso', title: 'Single sign-on', icon: Fingerprint, Content: SsoSection, forAdmins: true },
    { id: 'caps', title: 'Caps', icon: Gauge, Content: CapsSection, forAdmins: true },
    { id: 'mail', title: 'Mail', icon: Mail, Content: MailSection, needs: 'read' },
    { id: 'search', title: 'Web search', icon: Search, Content: SearchSection, needs: 'run' },
    { id: 'retention', title: 'Retention', icon: CalendarClock, Content: RetentionSection, needs: 'read' },
  ],
};
