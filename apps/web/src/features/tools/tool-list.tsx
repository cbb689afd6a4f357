import type { ToolSummary } from '@bridle/api';
import { builtInCatalog } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { IconTile } from '../../ui/icon-tile.tsx';
import { iconNamed } from '../canvas/node-icon.tsx';
import { iconOfTool } from './tool-icon.ts';

/** A tool's icon on a rounded square. */
export function ToolTile({ tool }: { tool: ToolSummary }): ReactNode {
  return <IconTile size="lg" icon={iconNamed(iconOfTool(tool))} />;
}

interface ToolListProps {
  tools: ToolSummary[];
  chosen?: string;
  className: string;
}

/** The built-in tools, each as a link to its details. */
export function ToolList({ tools, chosen, className }: ToolListProps): ReactNode {
  return (
    <ul aria-label="Tools" className={className}>
      {tools.map((tool) => (
        <li key={tool.name} className="border-b">
          <Link
            to="/tools"
            search={{ tool: tool.name }}
            className={clsx(
              'flex h-full gap-3 border-l-2 py-2.5 pr-3 pl-3.5 -outline-offset-2',
              tool.name === chosen ? 'border-l-accent bg-accent-bg' : 'border-l-transparent hover:bg-surface-sunken',
            )}
          >
            <ToolTile tool={tool} />
            <span className="grid min-w-0 flex-1 grid-cols-[1fr_auto] content-start items-baseline gap-x-2">
              <span className="truncate font-semibold">{tool.title}</span>
              <span className="text-xs text-text-3">
                {builtInCatalog(tool.name)?.forChat && 'Chat tool · '}
                {plural(tool.credits, 'credit')}
              </span>
              <span className="col-span-2 line-clamp-2 text-sm text-text-3">{tool.description}</span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
