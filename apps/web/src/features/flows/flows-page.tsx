import { normalTag } from '@bridle/api';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Plus, SearchX, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../format.ts';
import { refreshing } from '../../query-client.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { Chip } from '../../ui/chip.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { FileButton } from '../../ui/file-button.tsx';
import { SearchInput } from '../../ui/input.tsx';
import { Loading } from '../../ui/loading.tsx';
import { OnlyWith } from '../../ui/needs.tsx';
import { NextPageButton } from '../../ui/next-page-button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useTypedSearch } from '../../use-typed-search.ts';
import { useLiveChange } from '../scan/use-live-change.tsx';
import { useRefusal } from '../workspaces/use-workspace.ts';
import { ConnectModelPrompt } from './connect-model-prompt.tsx';
import type { FlowSearch } from './flow-search.ts';
import { FlowTable } from './flow-table.tsx';
import { ImportReportDialog } from './import-report.tsx';
import { NewFlowDialog } from './new-flow-dialog.tsx';
import { TagFilter } from './tag-filter.tsx';
import { type FlowPages, useFlowPages } from './use-flows.ts';
import { useImportFlow } from './use-import-flow.ts';

function FoundFlows({ pages, onClear }: { pages: FlowPages; onClear?: () => void }): ReactNode {
  const mayEdit = !useRefusal('edit');
  const { items = [], total = 0 } = pages.data ?? {};
  if (items.length > 0) {
    return (
      <>
        <FlowTable flows={items} />
        {pages.hasNextPage && (
          <div className="flex items-center justify-between border-t px-4 py-2 text-sm text-text-3">
            {formatCount(items.length)} of {formatCount(total)} flows
            <NextPageButton pages={pages} loading={pages.isFetchingNextPage} className="text-text">
              Show more
            </NextPageButton>
          </div>
        )}
      </>
    );
  }
  if (pages.isPlaceholderData) return <Loading />;
  return onClear ? (
    <EmptyState icon={SearchX} title="No flow matches" action={<Button onClick={onClear}>Show all flows</Button>}>
      The search looks in names, slugs, descriptions and tags.
    </EmptyState>
  ) : (
    <EmptyState icon={Workflow} title="No flows yet">
      A flow wires agents to tools, and is published as an HTTP endpoint.
      {mayEdit && ' Start a new one, or import a flow file.'}
    </EmptyState>
  );
}

/** The workspace's flows, and the ways to start another. The search and the tags are in the address. */
export function FlowsPage(): ReactNode {
  const { q, tag }: FlowSearch = useSearch({ strict: false });
  const navigate = useNavigate({ from: '/flows' });
  const flows = useFlowPages({ q, tag }, refreshing);
  const narrow = (change: FlowSearch): void =>
    void navigate({ search: (before: FlowSearch) => ({ ...before, ...change }), replace: 'q' in change });
  const search = useTypedSearch(q ?? '', (text) => narrow({ q: text }));
  const tags = [...new Set(tag?.split(',').map(normalTag).filter(Boolean))];
  const toggle = (name: string): void =>
    narrow({ tag: (tags.includes(name) ? tags.filter((other) => other !== name) : [...tags, name]).join() });
  const change = useLiveChange();
  const importing = useImportFlow(change);
  const actions = (
    <>
      <SearchInput type="search" label="Search flows" className="w-32 sm:w-56" maxLength={200} {...search} />
      <FileButton
        needs="edit"
        accept=".json,application/json"
        label="Flow file"
        loading={importing.isPending}
        onFile={importing.mutate}
      >
        Import
      </FileButton>
      <DialogButton needs="edit" variant="primary" icon={Plus} label="New flow">
        {(close) => <NewFlowDialog onClose={close} />}
      </DialogButton>
    </>
  );
  return (
    <Page title="Flows" meta={flows.data && <Chip>{formatCount(flows.data.total)}</Chip>} actions={actions}>
      {importing.error && <Notice tone="failed">{importing.error.message}</Notice>}
      <OnlyWith needs="edit">
        <ConnectModelPrompt />
      </OnlyWith>
      <TagFilter chosen={tags} onToggle={toggle} />
      <Card>
        <QueryBoundary query={flows}>
          {() => <FoundFlows pages={flows} onClear={q || tag ? () => navigate({ search: {} }) : undefined} />}
        </QueryBoundary>
      </Card>
      {importing.data && <ImportReportDialog report={importing.data} onClose={importing.reset} />}
      {change.dialog}
    </Page>
  );
}
