import type { ToolUse } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import { Pin, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '../../ui/chip.tsx';

/** The flows that use a tool and, if it `hasVersions`, which one each of their nodes wants. */
export function UsedBy({ flows, hasVersions }: { flows: ToolUse[]; hasVersions?: boolean }): ReactNode {
  if (flows.length === 0) {
    return (
      <p className="text-sm text-text-3">
        No flow uses it yet. In the designer, drag it in as a step, or wire it to an agent’s tools.
      </p>
    );
  }
  return (
    <ul aria-label="Used by" className="grid gap-2">
      {flows.map(({ slug, name, nodes }) => (
        <li key={slug} className="flex flex-wrap items-center gap-2">
          <Link to="/flows/$slug" params={{ slug }} className="link">
            <Workflow />
            {name}
          </Link>
          {hasVersions &&
            nodes.map(({ id, in: place, version }) => (
              <Chip key={`${place} ${id}`} icon={version === 'latest' ? undefined : Pin} title={`Node ${id}`}>
                {place === 'live' ? 'Live' : 'Draft'}:{' '}
                {version === 'latest' ? 'follows the latest' : `pinned to v${version}`}
              </Chip>
            ))}
        </li>
      ))}
    </ul>
  );
}
