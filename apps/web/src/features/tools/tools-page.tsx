import type { ToolSummary } from '@bridle/api';
import { builtInCatalog } from '@bridle/flow';
import { Link, useSearch } from '@tanstack/react-router';
import { CodeXml, Globe, Plug, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { ChangedTools } from '../mcp-servers/changed-tools.tsx';
import { ServerDialog } from '../mcp-servers/server-dialog.tsx';
import { ServersCard } from '../mcp-servers/servers-card.tsx';
import { OwnTools } from './own-tools.tsx';
import { ShopOffer } from './shop-offer.tsx';
import { ToolDetail } from './tool-detail.tsx';
import { ToolList } from './tool-list.tsx';
import { useTools } from './use-tools.ts';

const isBuiltIn = ({ kind }: ToolSummary): boolean => kind === 'built-in';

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

function Overview({ tools }: { tools: ToolSummary[] }): ReactNode {
  return (
    <>
      <ChangedTools tools={tools.flatMap(({ latest }) => latest ?? [])} />
      <OwnTools tools={tools.filter((tool) => !isBuiltIn(tool))} />
      <ServersCard />
      {!tools.some(({ kind }) => kind === 'api') && <ShopOffer />}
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
  const [isAddingServer, setAddingServer] = useState(false);
  return (
    <Page
      title={tool ? 'Built-in tools' : 'Tools'}
      breadcrumb={tool && <Link to="/tools">Tools</Link>}
      layout={tool ? 'full' : 'column'}
      actions={
        <>
          <Button asChild icon={CodeXml}>
            <Link to="/tools/python">New Python tool</Link>
          </Button>
          <Button icon={Plug} onClick={() => setAddingServer(true)}>
            Add an MCP server
          </Button>
          <Button asChild icon={Globe} variant="primary">
            <Link to="/tools/import">Import an API</Link>
          </Button>
        </>
      }
    >
      <QueryBoundary query={useTools()}>
        {(tools) => (tool ? <BuiltIn tools={tools.filter(isBuiltIn)} name={tool} /> : <Overview tools={tools} />)}
      </QueryBoundary>
      {isAddingServer && <ServerDialog onClose={() => setAddingServer(false)} />}
    </Page>
  );
}
