import { type FlowNode, faceOf, type RunState, specOf } from '@bridle/flow';
import { Copy, Ellipsis, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { IconButton } from '../../../ui/icon-button.tsx';
import { IconTile } from '../../../ui/icon-tile.tsx';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import type { Option } from '../../../ui/option.ts';
import { Section } from '../../../ui/section.tsx';
import { Tabs } from '../../../ui/tabs.tsx';
import { iconNamed } from '../../canvas/node-icon.tsx';
import { labelOf } from '../../canvas/node-shape.ts';
import { CommitInput } from '../../flow/commit-input.tsx';
import { useChecked, useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { changeNode } from '../../flow/draft/edits.ts';
import { JsonView } from '../../runs/json-view.tsx';
import { RunIdContext } from '../../runs/run-id-context.ts';
import { deleteSelection, duplicateSelection } from '../board/selection.ts';
import { bindingOf, toolOf } from '../tool-facts.ts';
import { LastCall } from './last-call.tsx';
import { SettingsForm } from './settings-form.tsx';
import { NodeContext } from './use-setting.ts';

function PanelHeader({ node }: { node: FlowNode }): ReactNode {
  const draft = useDraft();
  const { graph, tools } = useChecked();
  const { icon, title } = faceOf(node, tools);
  const callers = graph
    .edgesInto(node.id)
    .flatMap((edge) => (graph.attaches(edge) && graph.nodes.get(edge.from)) || []);
  const duplicate = (): void => duplicateSelection(draft);
  return (
    <header className="flex items-center gap-1 py-3 pr-2.5 pl-4">
      <IconTile icon={iconNamed(icon)} size="lg" className="mr-1" />
      <div className="min-w-0 flex-1">
        <CommitInput
          plain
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
      <Menu trigger={<IconButton icon={Ellipsis} label="Node actions" />}>
        <MenuItem icon={Copy} disabled={specOf(node.kind)?.isEntry} onSelect={duplicate}>
          Duplicate
        </MenuItem>
        <MenuItem icon={Trash2} danger shortcut="Del" onSelect={() => deleteSelection(draft)}>
          Delete node
        </MenuItem>
      </Menu>
      <IconButton icon={X} label="Close the panel" onClick={() => draft.select()} />
    </header>
  );
}

/** The settings and the last result of the node that is selected, if just one is. */
export function NodePanel({ run }: { run?: RunState }): ReactNode {
  const node = useDraftState(({ flow, selection }) =>
    selection.size === 1 ? flow.nodes.find(({ id }) => selection.has(id)) : undefined,
  );
  const checked = useChecked();
  const draft = useDraft();
  const chosen = useDraftState((state) => state.tab);
  const runId = useDraftState((state) => state.runId);
  if (!node) return null;
  const tool = toolOf(node, checked.tools);
  const definition = bindingOf(node, checked)?.definition;
  const tabs: Option<typeof chosen>[] = [
    { value: 'settings', label: 'Settings' },
    { value: 'last', label: tool ? 'Last call' : 'Last run' },
    ...(definition ? [{ value: 'told' as const, label: 'What the model is told' }] : []),
  ];
  const tab = tabs.some(({ value }) => value === chosen) ? chosen : 'settings';
  return (
    <aside key={node.id} aria-label="Node settings" className="flex w-panel shrink-0 flex-col border-l bg-surface">
      <PanelHeader node={node} />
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
        {tab === 'told' && definition && (
          <Section>
            <p className="text-sm text-text-3">
              This is all that the model is told of the tool. The parameters that you set are left out.
            </p>
            <JsonView value={{ ...definition }} />
          </Section>
        )}
      </Tabs>
      {tool && (
        <footer className="border-t px-4 py-2.5 text-sm text-text-3">{plural(tool.credits, 'credit')} per call</footer>
      )}
    </aside>
  );
}
