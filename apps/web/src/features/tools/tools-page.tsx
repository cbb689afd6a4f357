import type { ToolSummary } from '@bridle/api';
import { builtInCatalog, customKindOf } from '@bridle/flow';
import { Link, useSearch } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../ui/card.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { ChangedTools } from './kinds/mcp/changed-tools.tsx';
import { appKinds } from './kinds/registry.ts';
import { OwnTools } from './own-tools.tsx';
import { ToolDetail } from './tool-detail.tsx';
import { ToolList } from './tool-list.tsx';
import { useTools } from './use-tools.ts';

const isBuiltIn = (tool: ToolSummary): boolean => !customKindOf(tool);

function BuiltIn({ tools, name }: { tools: ToolSummary[]; name: string }): ReactNode {
  const tool = tools.find((other) => other.name === name);
  const spec = builtInCatalog(name);
  return (
    <div className="flex flex-1 max-xl:flex-col xl:min-h-0 max-xl:[&>aside]:w-auto max-xl:[&>aside]:border-t max-xl:[&>aside]:border-l-0">
      <ToolList tools={tools} chosen={name} className="w-74 shrink-0 overflow-auto border-r bg-surface max-xl:hidden" />
      {tool && spec ? (
        <ToolDetail key={name} tool={tool} spec={spec} />
      ) : (
        <EmptyState icon={SearchX} title="There is no such tool">
          Choose one from the list.
        </EmptyState>
      )}
    </div>
  );
}

function AllTools({ tools }: { tools: ToolSummary[] }): ReactNode {
  return (
    <>
      <ChangedTools tools={tools.flatMap(({ latest }) => latest ?? [])} />
      <OwnTools tools={tools.filter((tool) => !isBuiltIn(tool))} />
      {Array.from(appKinds, ([kind, { Overview }]) => Overview && <Overview key={kind} tools={tools} />)}
      <Card title="Built in">
        <ToolList
          tools={tools.filter(isBuiltIn)}
          className="-mr-px -mb-px grid grid-cols-1 md:grid-cols-2 lg:grid-cols-3 *:border-r"
        />
      </Card>
    </>
  );
}

/** The tools that flows can use, or one of the built-ins. */
export function ToolsPage(): ReactNode {
  const { tool } = useSearch({ from: '/shell/tools' });
  return (
    <Page
      title={tool ? 'Built-in tools' : 'Tools'}
      breadcrumb={tool && <Link to="/tools">Tools</Link>}
      layout={tool ? 'full' : 'column'}
      actions={Array.from(appKinds, ([kind, { AddButton }]) => <AddButton key={kind} />)}
    >
      <QueryBoundary query={useTools()}>
        {(tools) => (tool ? <BuiltIn tools={tools.filter(isBuiltIn)} name={tool} /> : <AllTools tools={tools} />)}
      </QueryBoundary>
    </Page>
  );
}
