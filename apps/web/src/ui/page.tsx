import { clsx } from 'clsx';
import type { ReactNode } from 'react';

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

/** A screen: the top bar and a scrolling body. It also names the browser's tab. */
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
  return (
    <div className="flex h-full min-h-0 min-w-0 flex-1 flex-col">
      <title>{`${title} · Bridle`}</title>
      <header className="flex shrink-0 flex-wrap justify-between gap-x-4 border-b bg-surface px-4 max-md:*:min-h-11 md:grid md:h-bar md:grid-cols-[minmax(0,1fr)_auto_1fr]">
        <div className={clsx('flex min-w-0 items-center gap-2', !centre && 'col-span-2')}>
          {breadcrumb && (
            <nav aria-label="Breadcrumb" className="flex shrink-0 gap-2 text-text-3 [&_a:hover]:text-text">
              {breadcrumb}
              <span aria-hidden>/</span>
            </nav>
          )}
          <h1 className="truncate font-semibold">{heading ?? title}</h1>
          {meta}
        </div>
        {centre && <div className="flex gap-5">{centre}</div>}
        <div className="flex items-center gap-2 whitespace-nowrap max-md:overflow-x-auto max-md:empty:hidden md:justify-end">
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
