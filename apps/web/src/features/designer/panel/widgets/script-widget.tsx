import { asText, calledFlows, type FlowNode, isJsonObject, type Json, mapValues, type Path } from '@bridle/flow';
import { Trash2, Wrench, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { AddButton } from '../../../../ui/add-button.tsx';
import { Button } from '../../../../ui/button.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { Menu, MenuItem, MenuLabel } from '../../../../ui/menu.tsx';
import { schemaExample } from '../../../endpoint/schema-example.ts';
import { valueAt } from '../../../flow/draft/config-paths.ts';
import { type Checked, useChecked } from '../../../flow/draft/draft-context.tsx';
import { bindingOf } from '../../tool-facts.ts';
import { definitionOf } from '../model-told.tsx';
import { optionalJson, optionalText } from '../notations.ts';
import { useNode, useSetting } from '../use-setting.ts';
import { itemsOf, type WidgetProps } from './plain-controls.tsx';
import { FaultNote, ListSetting, Row, Rows } from './row-list.tsx';
import { TemplateEditor } from './template-editor.tsx';

/** A call with every parameter that the model must fill, taken from the tool's example where it has one. */
function sampleCall(tool: FlowNode, checked: Checked): Json {
  const binding = bindingOf(tool, checked);
  // A flow's parameters are not known without its live version.
  const parameters = calledFlows({ nodes: [tool] }).length > 0 ? undefined : definitionOf(checked, tool.id)?.parameters;
  const blank = schemaExample(parameters ?? {});
  return {
    tool: tool.id,
    arguments: isJsonObject(blank) ? mapValues(blank, (value, name) => binding?.spec.example[name] ?? value) : {},
  };
}

function useWiredTools(): FlowNode[] {
  const { graph } = useChecked();
  return graph.edgesOutOf(useNode().id).flatMap((edge) => (graph.attaches(edge) && graph.nodes.get(edge.to)) || []);
}

function CallMenu({ label, onPick }: { label: string; onPick: (call: Json) => void }): ReactNode {
  const checked = useChecked();
  const tools = useWiredTools();
  return (
    <Menu
      align="start"
      trigger={
        <Button repeatable size="sm" icon={Wrench} className="justify-self-start">
          {label}
        </Button>
      }
    >
      {tools.length === 0 && <MenuLabel>Wire a tool to this agent first.</MenuLabel>}
      {tools.map((tool) => (
        <MenuItem key={tool.id} onSelect={() => onPick(sampleCall(tool, checked))}>
          {tool.id}
        </MenuItem>
      ))}
    </Menu>
  );
}

function Call({ path }: { path: Path }): ReactNode {
  const [call, setCall] = useSetting(path);
  const name = asText(valueAt(call, ['tool']));
  const isWired = useWiredTools().some(({ id }) => id === name);
  return (
    <div className="grid gap-1">
      <div className="flex items-center gap-1.5 text-text-3">
        Calls <span className="flex-1 truncate font-mono font-semibold text-text">{name}</span>
        {!isWired && <span className="text-waiting">Not wired to this agent</span>}
        <IconButton size="sm" icon={X} label={`Remove the call to ${name}`} onClick={() => setCall(undefined)} />
      </div>
      <TemplateEditor
        aria-label={`Arguments for ${name}`}
        path={[...path, 'arguments']}
        notation={optionalJson}
        placeholder="No arguments"
        syntax="json"
      />
    </div>
  );
}

function Turn({ path, number }: { path: Path; number: number }): ReactNode {
  const [, setTurn] = useSetting(path);
  const [value, setCalls] = useSetting([...path, 'calls']);
  const calls = itemsOf(value);
  return (
    <Row label={`Turn ${number}`}>
      <div className="flex items-center justify-between font-medium">
        Turn {number}
        <IconButton size="sm" icon={Trash2} label="Remove turn" onClick={() => setTurn(undefined)} />
      </div>
      <TemplateEditor aria-label="Says" path={[...path, 'text']} notation={optionalText} placeholder="Says nothing" />
      {[...calls.keys()].map((index) => (
        <Call key={index} path={[...path, 'calls', index]} />
      ))}
      {calls.length > 0 && <CallMenu label="Call another at once" onPick={(call) => setCalls([...calls, call])} />}
      <FaultNote path={path} />
    </Row>
  );
}

/** The turns that the scripted provider plays. A turn with no calls is the answer, so new calls go before it. */
export function ScriptWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const turns = itemsOf(value);
  const answer = turns.findIndex((turn) => itemsOf(valueAt(turn, ['calls'])).length === 0);
  return (
    <ListSetting schema={schema}>
      <Rows>
        {[...turns.keys()].map((index) => (
          <Turn key={index} path={[...path, index]} number={index + 1} />
        ))}
      </Rows>
      {turns.length === 0 && <FaultNote path={path} />}
      <div className="flex gap-1.5">
        <CallMenu
          label="Add a tool call"
          onPick={(call) => setValue(turns.toSpliced(answer === -1 ? turns.length : answer, 0, { calls: [call] }))}
        />
        {answer === -1 && <AddButton onClick={() => setValue([...turns, { text: 'Done.' }])}>Add the answer</AddButton>}
      </div>
    </ListSetting>
  );
}
