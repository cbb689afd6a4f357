import {
  Bot,
  Braces,
  Brain,
  CalendarClock,
  CodeXml,
  Combine,
  Database,
  Download,
  FilePlus,
  FileSearch,
  FileText,
  Globe,
  Hand,
  ListFilter,
  ListOrdered,
  LogIn,
  type LucideIcon,
  Mail,
  Plug,
  Quote,
  Repeat,
  Reply,
  Scissors,
  Search,
  Split,
  StickyNote,
  Table2,
  Timer,
  Variable,
  Workflow,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';

// Listed by hand, so that the bundle holds these icons and not the whole set.
const icons = new Map<string, LucideIcon>([
  ['bot', Bot],
  ['braces', Braces],
  ['brain', Brain],
  ['calendar-clock', CalendarClock],
  ['code-xml', CodeXml],
  ['combine', Combine],
  ['database', Database],
  ['download', Download],
  ['file-plus', FilePlus],
  ['file-search', FileSearch],
  ['file-text', FileText],
  ['globe', Globe],
  ['hand', Hand],
  ['list-filter', ListFilter],
  ['list-ordered', ListOrdered],
  ['log-in', LogIn],
  ['mail', Mail],
  ['plug', Plug],
  ['quote', Quote],
  ['repeat', Repeat],
  ['reply', Reply],
  ['scissors', Scissors],
  ['search', Search],
  ['split', Split],
  ['sticky-note', StickyNote],
  ['table', Table2],
  ['timer', Timer],
  ['variable', Variable],
  ['workflow', Workflow],
]);

/** The component for a spec's icon name. */
export function iconNamed(name: string): LucideIcon {
  return icons.get(name) ?? Wrench;
}

/** The icon that a node's or tool's spec names. */
export function NodeIcon({ name }: { name: string }): ReactNode {
  const Icon = iconNamed(name);
  return <Icon />;
}
