import { asText, isJsonObject, type Path, triggerKinds, triggerSpecOf } from '@bridle/flow';
import { Trash2 } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { AddButton } from '../../../../ui/add-button.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { Switch } from '../../../../ui/switch.tsx';
import { CommitInput } from '../../../flow/commit-input.tsx';
import { valueAt } from '../../../flow/draft/config-paths.ts';
import { freeName } from '../../../flow/draft/edits.ts';
import { triggerViews } from '../../../triggers/registry.ts';
import { useSetting } from '../use-setting.ts';
import { itemsOf, type WidgetProps } from '../widgets/plain-controls.tsx';
import { FaultNote, ListSetting, Row, Rows } from '../widgets/row-list.tsx';
import { renameTrigger } from './rename-trigger.ts';

interface TriggerRowProps {
  path: Path;
  isTaken(id: string): boolean;
  onRemove(): void;
}

function TriggerRow({ path, isTaken, onRemove }: TriggerRowProps): ReactNode {
  const [kindName] = useSetting([...path, 'kind']);
  const [trigger, setTrigger] = useSetting(path);
  const [id] = useSetting([...path, 'id']);
  const [enabled, setEnabled] = useSetting([...path, 'enabled']);
  const kind = triggerKinds.find((each) => each === kindName);
  const form = kind && triggerViews[kind].form;
  return (
    <Row label={`Trigger ${asText(id)}`}>
      <div className="flex items-center gap-2">
        {form && <form.icon className="shrink-0 text-text-3" />}
        <CommitInput
          aria-label="Trigger id"
          value={asText(id)}
          faultOf={(name) => (isTaken(name) ? `The id "${name}" is taken.` : undefined)}
          onCommit={(name) => isJsonObject(trigger) && setTrigger(renameTrigger(trigger, kind, name))}
        />
        <Switch aria-label="Switched on" checked={enabled === true} onChange={setEnabled} />
        <IconButton size="sm" icon={Trash2} label="Remove trigger" onClick={onRemove} />
      </div>
      <Suspense>{form && <form.Fields path={path} />}</Suspense>
      <FaultNote path={path} shown={form?.settings ?? []} />
    </Row>
  );
}

/** The start node's triggers. */
export default function TriggersWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const triggers = itemsOf(value);
  const ids = triggers.map((trigger) => asText(valueAt(trigger, ['id'])));
  const isTaken = (id: string, except?: number): boolean =>
    triggers.some((trigger, index) => index !== except && (ids[index] === id || valueAt(trigger, ['firstId']) === id));
  const present = triggers.map((trigger) => valueAt(trigger, ['kind']));
  const addable = triggerKinds.filter((kind) => !(triggerSpecOf(kind).onlyOne && present.includes(kind)));
  return (
    <ListSetting schema={schema}>
      <Rows>
        {[...ids.entries()].map(([index]) => (
          <TriggerRow
            key={index}
            path={[...path, index]}
            isTaken={(id) => isTaken(id, index)}
            onRemove={() => setValue(triggers.length > 1 ? triggers.toSpliced(index, 1) : undefined)}
          />
        ))}
      </Rows>
      <FaultNote path={path} shown={[...ids.keys()]} />
      <div className="flex flex-wrap gap-1.5">
        {addable.map((kind) => (
          <AddButton
            key={kind}
            onClick={() =>
              setValue([
                ...triggers,
                { kind, id: freeName(kind, isTaken), enabled: true, ...triggerViews[kind].form.initial?.() },
              ])
            }
          >
            Add a {kind}
          </AddButton>
        ))}
      </div>
    </ListSetting>
  );
}
