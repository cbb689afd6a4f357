import { builtInCatalog } from '@bridle/flow';
import { useQuery } from '@tanstack/react-query';
import { useSearch } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { Chip } from '../../ui/chip.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { ToolDetail } from './tool-detail.tsx';
import { ToolList } from './tool-list.tsx';

/** The tools that flows can use. */
export function ToolsPage(): ReactNode {
  const tools = useQuery({ queryKey: ['GET /api/tools'], queryFn: () => api.call('GET /api/tools') });
  const { tool: wanted = tools.data?.items[0]?.name } = useSearch({ from: '/shell/tools' });
  const tool = tools.data?.items.find(({ name }) => name === wanted);
  const spec = tool && builtInCatalog(tool.name);
  return (
    <Page title="Tools" meta={tools.data && <Chip>{tools.data.items.length}</Chip>} layout="full">
      <QueryBoundary query={tools}>
        {({ items }) => (
          <div className="flex min-h-0 min-w-260 flex-1">
            <ToolList tools={items} chosen={wanted} />
            {tool && spec ? (
              <ToolDetail key={tool.name} tool={tool} spec={spec} />
            ) : (
              <EmptyState icon={SearchX} title="There is no such tool">
                Choose one from the list.
              </EmptyState>
            )}
          </div>
        )}
      </QueryBoundary>
    </Page>
  );
}
