import type { ToolDetail } from '@bridle/api';
import type { ToolSpec } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { Loading } from '../../../../ui/loading.tsx';
import { Tabs } from '../../../../ui/tabs.tsx';
import { ParameterTable } from '../../parameter-table.tsx';
import { UsedBy } from '../../used-by.tsx';
import type { PythonDraft } from './use-python-draft.ts';
import { VersionHistory } from './version-history.tsx';

interface ToolFactsTabsProps {
  tool: ToolDetail | undefined;
  draft: PythonDraft;
  /** Absent until a source without faults has been read. */
  spec: ToolSpec | undefined;
}

/** Under the editor: what the model is told, the versions, and the flows that use the tool. */
export function ToolFactsTabs({ tool, draft, spec }: ToolFactsTabsProps): ReactNode {
  const [tab, setTab] = useState<'told' | 'versions' | 'uses'>('told');
  const { versions = [], usedBy = [] } = tool ?? {};
  return (
    <section aria-label="About the tool" className="flex h-64 shrink-0 flex-col border-t pt-1">
      <Tabs
        aria-label="About the tool"
        value={tab}
        onChange={setTab}
        className="flex-1"
        options={{
          told: 'What the model is told',
          versions: `Versions (${versions.length})`,
          uses: `Used by (${usedBy.length})`,
        }}
      >
        <div className="px-4 py-3 whitespace-pre-line">
          {tab === 'told' && !spec && <Loading label="Reading the source" />}
          {tab === 'told' &&
            spec &&
            (spec.description || 'No description. Write a docstring, so that a model knows when to call it.')}
          {tab === 'versions' && <VersionHistory versions={versions} draft={draft} />}
          {tab === 'uses' && <UsedBy flows={usedBy} hasVersions />}
        </div>
        {tab === 'told' && spec && <ParameterTable spec={spec} />}
      </Tabs>
    </section>
  );
}
