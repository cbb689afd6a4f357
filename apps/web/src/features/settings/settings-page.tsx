import { hasPermission } from '@bridle/api';
import { Link, Navigate, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { NotFoundPage } from '../../shell/not-found-page.tsx';
import { ScreenFor } from '../../shell/screen-for.tsx';
import { Page } from '../../ui/page.tsx';
import { useAccount } from '../auth/session.ts';
import { useRefusal, useWorkspace } from '../workspaces/use-workspace.ts';
import { type Section, sectionGroups } from './sections.ts';

function SectionLinks({ group, sections }: { group: string; sections: Section[] }): ReactNode {
  const workspace = useWorkspace();
  const { admin } = useAccount();
  const offered = sections.filter(
    ({ needs = 'member', forAdmins }) => hasPermission(workspace, needs) && (admin || !forAdmins),
  );
  if (offered.length === 0) return null;
  return (
    <section aria-label={group} className="flex gap-0.5 max-lg:flex-wrap max-lg:items-center lg:flex-col">
      <p aria-hidden className="px-2 py-1 text-xs font-medium text-text-3">
        {group}
      </p>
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
    </section>
  );
}

/** The settings, one section at a time. */
export function SettingsPage(): ReactNode {
  const { section } = useParams({ from: '/shell/settings/$section' });
  const { admin } = useAccount();
  const chosen = Object.values(sectionGroups)
    .flat()
    .find(({ id, forAdmins }) => id === section && (admin || !forAdmins));
  // The way into the settings leads to the providers.
  if (useRefusal('read') && section === 'providers')
    return <Navigate to="/settings/$section" params={{ section: 'account' }} replace />;
  if (!chosen) return <NotFoundPage />;
  return (
    <Page title={chosen.title} breadcrumb={<span>Settings</span>} layout="full">
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <nav
          aria-label="Settings"
          className="flex shrink-0 flex-col bg-surface p-2 max-lg:border-b lg:w-52 lg:gap-3 lg:overflow-auto lg:border-r"
        >
          {Object.entries(sectionGroups).map(([group, sections]) => (
            <SectionLinks key={group} group={group} sections={sections} />
          ))}
        </nav>
        <div className="relative min-w-0 flex-1 overflow-auto">
          <ScreenFor needs={chosen.needs}>
            <chosen.Content />
          </ScreenFor>
        </div>
      </div>
    </Page>
  );
}
