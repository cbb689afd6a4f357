import { builtInCatalog } from '@bridle/flow';
import type { ToolSummary } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { IconTile } from '../../ui/icon-tile.tsx';
import { iconNamed } from '../canvas/node-icon.tsx';

/** A tool's icon on a rounded square. */
export function ToolTile({ name }: { name: string }): ReactNode {
  return <IconTile size="lg" icon={iconNamed(builtInCatalog(name)?.icon ?? 'wrench')} />;
}

/** Every tool, as a link to its details. */
export function ToolList({ tools, chosen }: { tools: ToolSummary[]; chosen: string | undefined }): ReactNode {
  return (
    <ul aria-label="Tools" className="w-74 shrink-0 overflow-auto border-r bg-surface">
      {tools.map(({ name, title, description, credits }) => (
        <li key={name} className="border-b">
          <Link
            to="/tools"
            search={{ tool: name }}
            className={clsx(
              'flex gap-3 border-l-2 py-2.5 pr-3 pl-3.5 -outline-offset-2',
              name === chosen ? 'border-l-accent bg-accent-bg' : 'border-l-transparent hover:bg-surface-sunken',
            )}
          >
            <ToolTile name={name} />
            <span className="grid min-w-0 flex-1 grid-cols-[1fr_auto] items-baseline gap-x-2">
              <span className="truncate font-semibold">{title}</span>
              <span className="text-xs text-text-3">{plural(credits, 'credit')}</span>
              <span className="col-span-2 line-clamp-2 text-sm text-text-3">{description}</span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
