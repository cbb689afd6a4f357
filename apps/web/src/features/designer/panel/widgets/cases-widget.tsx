import { asText, elsePort, errorPort, followCase, mainPort } from '@bridle/flow';
import { ArrowUp, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AddButton } from '../../../../ui/add-button.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { edgeKey } from '../../../canvas/wires.ts';
import { CommitInput } from '../../../flow/commit-input.tsx';
import { valueAt, withValueAt } from '../../../flow/draft/config-paths.ts';
import { useDraft } from '../../../flow/draft/draft-context.tsx';
import { changeConfig, freeName, removeParts, renamePort } from '../../../flow/draft/edits.ts';
import { restructure } from '../../board/restructure.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { useNode, useSetting } from '../use-setting.ts';
import { itemsOf, type WidgetProps } from './plain-controls.tsx';
import { FaultNote, ListSetting, Row, Rows } from './row-list.tsx';

/** A branch's cases. Each is a port, so its edges follow its name and go with it. */
export function CasesWidget({ path, schema }: WidgetProps): ReactNode {
  const draft = useDraft();
  const { id } = useNode();
  const [value, setValue] = useSetting(path);
  const [added, setAdded] = useState<string>();
  const cases = itemsOf(value);
  const ports = cases.map((each) => asText(valueAt(each, ['port'])));
  const isTaken = (name: string): boolean => [...ports, elsePort.id, errorPort.id, mainPort.id].includes(name);
  const faultOf = (name: string): string | undefined =>
    name === '' ? 'A case needs a name.' : isTaken(name) ? `The name "${name}" is taken.` : undefined;

  function add(): void {
    const port = freeName('case', isTaken);
    setAdded(port);
    setValue([...cases, { port, when: '' }]);
  }

  function rename(index: number, before: string, after: string): void {
    draft.edit((flow) =>
      changeConfig(renamePort(followCase(flow, id, before, after), id, before, after), id, (config) =>
        withValueAt(config, [...path, index, 'port'], after),
      ),
    );
  }

  function remove(index: number, port: string): void {
    const edges = new Set(draft.flow.edges.filter((edge) => edge.from === id && edge.port === port).map(edgeKey));
    const unwired = removeParts(draft.flow, edges);
    restructure(
      draft,
      changeConfig(unwired, id, (config) => withValueAt(config, [...path, index], undefined)),
    );
  }

  return (
    <ListSetting schema={schema}>
      <Rows>
        {[...ports.entries()].map(([index, port]) => (
          <Row key={index} label={`Case ${index + 1}`}>
            <div className="flex items-center gap-1">
              <CommitInput
                aria-label="Case name"
                isNew={port === added}
                value={port}
                faultOf={faultOf}
                onCommit={(name) => rename(index, port, name)}
              />
              <IconButton
                size="sm"
                icon={ArrowUp}
                label="Try earlier"
                disabled={index === 0}
                onClick={() => setValue(cases.toSpliced(index - 1, 2, ...cases.slice(index - 1, index + 1).reverse()))}
              />
              <IconButton size="sm" icon={Trash2} label="Remove case" onClick={() => remove(index, port)} />
            </div>
            <ConditionEditor path={[...path, index, 'when']} label="Condition" placeholder="input.total > 100" />
            <FaultNote path={[...path, index]} shown={['when']} />
          </Row>
        ))}
      </Rows>
      {cases.length === 0 && <FaultNote path={path} />}
      <AddButton onClick={add}>Add a case</AddButton>
    </ListSetting>
  );
}
