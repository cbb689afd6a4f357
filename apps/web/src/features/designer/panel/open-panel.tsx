import { type FlowNode, faceOf, type RunState, specOf } from '@bridle/flow';
import { Copy, Ellipsis, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '../../../format.ts';
import { IconButton } from '../../../ui/icon-button.tsx';
import { IconTile } from '../../../ui/icon-tile.tsx';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import { OnlyWith } from '../../../ui/needs.tsx';
import type { Option } from '../../../ui/option.ts';
import { Tabs } from '../../../ui/tabs.tsx';
import { iconNamed } from '../../canvas/node-icon.tsx';
import { labelOf } from '../../canvas/node-shape.ts';
import { CommitInput } from '../../flow/commit-input.tsx';
import { useChecked, useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { changeNode } from '../../flow/draft/edits.ts';
import { testMemory } from '../../flow/test-memory.ts';
import { RunIdContext } from '../../runs/run-id-context.ts';
import { useLiveRun } from '../../runs/use-live-run.ts';
import { useRefusal } from '../../workspaces/use-workspace.ts';
import { deleteSelection, duplicateSelection } from '../board/selection.ts';
import { toolOf } from '../tool-facts.ts';
import { DataProvider } from './data/data-context.tsx';
import { DataTree } from './data/data-tree.tsx';
import { DebugBar } from './debug/debug-bar.tsx';
import { LastCall } from './last-call.tsx';
import { definitionOf, ModelTold } from './model-told.tsx';
import { SettingsForm } from './settings-form.tsx';
import { NodeContext } from './use-setting.ts';

function PanelHeader({ node }: { node: FlowNode }): ReactNode {
  const draft = useDraft();
  const { graph, tools } = useChecked();
  const { icon, title } = faceOf(node, tools);
  const callers = graph
    .edgesInto(node.id)
    .flatMap((edge) => (graph.attaches(edge) && graph.nodes.get(edge.from)) || []);
  const isReadOnly = useRefusal('edit') !== undefined;
  const duplicate = (): void => duplicateSelection(draft);
  return (
    <header className="flex items-center gap-1 py-3 pr-2.5 pl-4">
      <IconTile icon={iconNamed(icon)} size="lg" className="mr-1" />
      <div className="min-w-0 flex-1">
        <CommitInput
          plain
          readOnly={isReadOnly}
          aria-label="Node name"
          className="text-lg font-semibold"
          maxLength={200}
          value={node.name ?? ''}
          placeholder={labelOf({ ...node, name: '' })}
          onCommit={(name) =>
            draft.edit((flow) => changeNode(flow, node.id, (current) => ({ ...current, name: name || undefined })))
          }
        />
        <p className="truncate px-1 text-sm text-text-3">
          {title}
          {toolOf(node, tools)?.custom && ' tool'}
          {callers.length > 0 && ` · called by ${callers.map(labelOf).join(', ')}`}
        </p>
      </div>
      <OnlyWith needs="edit">
        <Menu trigger={<IconButton icon={Ellipsis} label="Node actions" />}>
          <MenuItem icon={Copy} disabled={specOf(node.kind)?.isEntry} onSelect={duplicate}>
            Duplicate
          </MenuItem>
          <MenuItem icon={Trash2} danger shortcut="Del" onSelect={() => deleteSelection(draft)}>
            Delete node
          </MenuItem>
        </Menu>
      </OnlyWith>
      <IconButton icon={X} label="Close the panel" onClick={() => draft.select()} />
    </header>
  );
}

/** One node's settings, its last result, the data that it can read, and the ways to debug it. */
export function OpenPanel({ node, run: shown }: { node: FlowNode; run?: RunState }): ReactNode {
  const { plans, tools } = useChecked();
  const draft = useDraft();
  const chosen = useDraftState((state) => state.tab);
  const shownId = useDraftState((state) => state.runId);
  // The last test run's data outlasts a reload, and hiding the run.
  const runId = shownId ?? localStorage.getItem(testMemory(draft.slug).run) ?? undefined;
  const run = useLiveRun(shownId ? undefined : runId).run ?? shown;
  const [isDataOpen, setDataOpen] = useState(false);
  const { isEntry, isInert } = specOf(node.kind) ?? {};
  const tool = toolOf(node, tools);
  const definition = definitionOf({ plans }, node.id);
  const tabs: Option<typeof chosen>[] = [
    { value: 'settings', label: 'Settings' },
    ...(isInert ? [] : [{ value: 'last' as const, label: tool ? 'Last call' : 'Last run' }]),
    ...(definition ? [{ value: 'told' as const, label: 'What the model is told' }] : []),
  ];
  const tab = tabs.some(({ value }) => value === chosen) ? chosen : 'settings';
  return (
    <aside key={draft.keyOf(node.id)} aria-label="Node settings" className="flex min-h-0 flex-col">
      <PanelHeader node={node} />
      <DataProvider node={node} run={run} runId={runId}>
        <Tabs
          aria-label="Node"
          value={tab}
          onChange={(next) => draft.show(node.id, next)}
          options={tabs}
          className="flex-1"
        >
          {tab === 'settings' && (
            <NodeContext value={node}>
              <SettingsForm />
            </NodeContext>
          )}
          {tab === 'last' && (
            <RunIdContext value={runId}>
              <LastCall node={node} run={run} />
            </RunIdContext>
          )}
          {tab === 'told' && <ModelTold node={node} />}
        </Tabs>
        {tab === 'settings' && !isEntry && !isInert && (
          <OnlyWith needs="edit">
            <DataTree isOpen={isDataOpen} onToggle={() => setDataOpen(!isDataOpen)} />
          </OnlyWith>
        )}
      </DataProvider>
      <footer className="grid grid-cols-1 gap-2 border-t px-4 py-2.5 empty:hidden">
        <DebugBar node={node} run={run} runId={runId} />
        {tool && <p className="text-sm text-text-3">{plural(tool.credits, 'credit')} per call</p>}
      </footer>
    </aside>
  );
}
