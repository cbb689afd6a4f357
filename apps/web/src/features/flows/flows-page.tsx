import type { FlowListItem } from '@bridle/api';
import { Plus, SearchX, Workflow } from 'lucide-react';
import { type ReactNode, useDeferredValue, useState } from 'react';
import { formatCount } from '../../format.ts';
import { matchesSearch } from '../../matches-search.ts';
import { refreshing } from '../../query-client.ts';
import { Card } from '../../ui/card.tsx';
import { Chip } from '../../ui/chip.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { FileButton } from '../../ui/file-button.tsx';
import { SearchInput } from '../../ui/input.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useApi } from '../../use-api.ts';
import { useLiveChange } from '../scan/use-live-change.tsx';
import { ConnectModelPrompt } from './connect-model-prompt.tsx';
import { FlowTable } from './flow-table.tsx';

import { ImportReportDialog } from './import-report.tsx';
import { NewFlowDialog } from './new-flow-dialog.tsx';
import { useImportFlow } from './use-import-flow.ts';

function FoundFlows({ flows, search }: { flows: FlowListItem[]; search: string }): ReactNode {
  const found = flows.filter(({ name, slug, description }) => matchesSearch(search, name, slug, description));
  if (found.length > 0) return <FlowTable flows={found} />;
  return flows.length > 0 ? (
    <EmptyState icon={SearchX} title="No flow matches">
      Nothing has “{search}” in its name or description.
    </EmptyState>
  ) : (
    <EmptyState icon={Workflow} title="No flows yet">
      A flow wires agents to tools, and is published as an HTTP endpoint. Start a new one, or import a flow file.
    </EmptyState>
  );
}

/** The account's flows, and the ways to start another. */
export function FlowsPage(): ReactNode {
  const flows = useApi('GET /api/flows', {}, { ...refreshing });
  const [search, setSearch] = useState('');
  const settledSearch = useDeferredValue(search);
  const change = useLiveChange();
  const importing = useImportFlow(change);
  const actions = (
    <>
      <SearchInput type="search" label="Search flows" className="w-32 sm:w-56" value={search} onText={setSearch} />
      <FileButton
        accept=".json,application/json"
        label="Flow file"
        loading={importing.isPending}
        onFile={importing.mutate}
      >
        Import
      </FileButton>
      <DialogButton variant="primary" icon={Plus} label="New flow">
        {(close) => <NewFlowDialog onClose={close} />}
      </DialogButton>
    </>
  );
  return (
    <Page title="Flows" meta={flows.data && <Chip>{formatCount(flows.data.items.length)}</Chip>} actions={actions}>
      {importing.error && <Notice tone="failed">{importing.error.message}</Notice>}
      <ConnectModelPrompt />
      <Card>
        <QueryBoundary query={flows}>
          {({ items }) => <FoundFlows flows={items} search={settledSearch} />}
        </QueryBoundary>
      </Card>
      {importing.data && <ImportReportDialog report={importing.data} onClose={importing.reset} />}
      {change.dialog}
    </Page>
  );
}
