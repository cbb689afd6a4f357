import { FileJson, Search } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { plural } from '../../format.ts';
import { ButtonAnchor } from '../../ui/button-link.tsx';
import { Card } from '../../ui/card.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { SearchInput } from '../../ui/input.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useApi } from '../../use-api.ts';
import { OperationRow } from './operation-row.tsx';
import { type ApiDocument, matching, operationsOf } from './operations.ts';

function scrollTo(id: string): void {
  document.getElementById(id)?.scrollIntoView();
}

function Reference({ described }: { described: ApiDocument }): ReactNode {
  const [search, setSearch] = useState('');
  const operations = useMemo(() => operationsOf(described), [described]);
  const topics = [...Map.groupBy(matching(operations, search), ({ topic }) => topic)];
  useEffect(() => scrollTo(location.hash.slice(1)), []);
  return (
    <div className="flex min-h-0 flex-1 max-md:flex-col">
      <div className="flex shrink-0 flex-col gap-2 overflow-auto bg-surface p-2 max-md:border-b md:w-56 md:border-r">
        <SearchInput type="search" label="Search routes" value={search} onText={setSearch} />
        <nav aria-label="Topics" className="flex flex-col gap-0.5 max-md:hidden">
          {topics.map(([topic, routes]) => (
            <button
              key={topic}
              type="button"
              onClick={() => scrollTo(`topic-${routes[0]?.id}`)}
              className="flex h-8 items-center justify-between rounded-control px-2 font-medium text-text-2 hover:bg-surface-hover"
            >
              {topic} <span className="text-sm font-normal text-text-3">{routes.length}</span>
            </button>
          ))}
        </nav>
      </div>
      <div className="relative min-w-0 flex-1 overflow-auto">
        <div className="mx-auto grid w-full max-w-6xl grid-cols-1 gap-4 p-3 md:p-6">
          <p className="text-text-2">
            Send <code className="font-mono text-sm">Authorization: Bearer KEY</code> with a full key, unless a route
            says otherwise. An error is JSON with a stable <code className="font-mono text-sm">code</code> and a{' '}
            <code className="font-mono text-sm">detail</code> that names the cause.
          </p>
          {topics.map(([topic, routes]) => (
            <div key={topic} id={`topic-${routes[0]?.id}`} className="scroll-mt-4">
              <Card title={topic} hint={plural(routes.length, 'route')}>
                <ul className="divide-y">
                  {routes.map((operation) => (
                    <OperationRow key={operation.id} operation={operation} origin={described.servers[0].url} />
                  ))}
                </ul>
              </Card>
            </div>
          ))}
          {topics.length === 0 && (
            <EmptyState icon={Search} title="No route matches">
              Search by method, path, summary or the name of a field that you send.
            </EmptyState>
          )}
        </div>
      </div>
    </div>
  );
}

/** Every route of the HTTP API, from the server's own OpenAPI document. */
export function ReferencePage(): ReactNode {
  const query = useApi('GET /api/openapi.json');
  const download = (
    <ButtonAnchor icon={FileJson} href="/api/openapi.json" target="_blank" rel="noreferrer">
      OpenAPI document
    </ButtonAnchor>
  );
  return (
    <Page title="API reference" layout="full" actions={download}>
      <QueryBoundary query={query}>
        {(described) => <Reference described={described as unknown as ApiDocument} />}
      </QueryBoundary>
    </Page>
  );
}
