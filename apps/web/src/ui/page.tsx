import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useWorkspace, useWorkspaces } from '../features/workspaces/use-workspace.ts';

interface PageProps {
  title: string;
  /** Shown in place of the title, such as a field that renames it. */
  heading?: ReactNode;
  /** A link to the page above, shown before the title. */
  breadcrumb?: ReactNode;
  /** Shown after the title, such as a chip. */
  meta?: ReactNode;
  centre?: ReactNode;
  actions?: ReactNode;
  /** A padded, centred column, or the whole area for screens that lay out their own panels. */
  layout?: 'column' | 'full';
  children?: ReactNode;
}

/** A screen: the top bar, which wraps when it must, and a scrolling body. It also names the browser's tab. */
export function Page({
  title,
  heading,
  breadcrumb,
  meta,
  centre,
  actions,
  layout = 'column',
  children,
}: PageProps): ReactNode {
  const workspace = useWorkspace();
  const names = useWorkspaces().length > 1 ? [title, workspace.name] : [title];
  return (
    <div className="flex h-full min-h-0 min-w-0 flex-1 flex-col">
      <title>{[...names, 'Bridle'].join(' · ')}</title>
      <header className="flex shrink-0 flex-wrap gap-x-4 border-b bg-surface px-4 *:min-h-10 md:*:min-h-[calc(var(--spacing-bar)-1px)]">
        <div
          className={clsx(
            'flex flex-1 items-center gap-x-2 max-sm:flex-auto max-sm:flex-wrap max-sm:gap-y-1 max-sm:py-1.5',
            meta && centre && 'lg:max-xl:basis-full',
          )}
        >
          {breadcrumb && (
            <nav aria-label="Breadcrumb" className="flex shrink-0 gap-2 text-text-3 [&_a:hover]:text-text">
              {breadcrumb}
              <span aria-hidden>/</span>
            </nav>
          )}
          {/* Its width is the least that it gets, before the bar takes another row. */}
          <h1 className="w-24 max-w-max grow truncate sm:max-xl:w-40 font-semibold">{heading ?? title}</h1>
          {meta}
        </div>
        {centre && <div className="flex max-w-full gap-5 min-[1400px]:mx-2">{centre}</div>}
        <div className="flex flex-1 items-center justify-end gap-2 whitespace-nowrap empty:min-h-0! max-sm:flex-auto max-sm:flex-wrap max-sm:py-1.5">
          {actions}
        </div>
      </header>
      <div className="relative flex min-h-0 flex-1 flex-col overflow-auto">
        {layout === 'full' ? (
          children
        ) : (
          <div className="mx-auto flex w-full max-w-6xl flex-col gap-4 p-3 md:p-6">{children}</div>
        )}
      </div>
    </div>
  );
}
