import type { ToolSpec } from '@bridle/flow';
import type { ToolSummary } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Card } from '../../ui/card.tsx';
import { Chip } from '../../ui/chip.tsx';
import { ParametersCard } from './parameters-card.tsx';
import { TestPanel } from './test-panel.tsx';
import { ToolTile } from './tool-list.tsx';

/** One tool: what it takes, where it is used, and a way to try it. */
export function ToolDetail({ tool, spec }: { tool: ToolSummary; spec: ToolSpec }): ReactNode {
  return (
    <>
      <section aria-label={tool.title} className="flex min-w-0 flex-1 flex-col gap-4 overflow-auto p-5 *:shrink-0">
        <header className="flex gap-3">
          <ToolTile name={tool.name} />
          <div className="min-w-0">
            <div className="flex flex-wrap items-center gap-2">
              <h2 className="text-lg font-semibold">{tool.title}</h2>
              <Chip mono>{tool.name}</Chip>
              <Chip>{plural(tool.credits, 'credit')} a call</Chip>
            </div>
            <p className="text-text-2">{tool.description}</p>
          </div>
        </header>
        <ParametersCard spec={spec} />
        <Card padded title="Used by" hint={plural(tool.usedBy.length, 'flow')}>
          {tool.usedBy.length === 0 ? (
            <p className="text-sm text-text-3">
              No flow uses it yet. In the designer, drag it in as a step, or wire it to an agent’s tools.
            </p>
          ) : (
            <ul aria-label="Used by" className="flex flex-wrap gap-x-5 gap-y-2">
              {tool.usedBy.map(({ slug, name }) => (
                <li key={slug}>
                  <Link to="/flows/$slug" params={{ slug }} className="link">
                    <Workflow />
                    {name}
                  </Link>
                </li>
              ))}
            </ul>
          )}
        </Card>
      </section>
      <TestPanel spec={spec} />
    </>
  );
}
