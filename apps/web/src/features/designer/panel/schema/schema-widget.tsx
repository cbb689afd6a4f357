import { asText, followField, type JsonSchema, type Reference, specOf } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { Segmented } from '../../../../ui/segmented.tsx';
import { valueAt, withValueAt } from '../../../flow/draft/config-paths.ts';
import { useDraft } from '../../../flow/draft/draft-context.tsx';
import { changeConfig } from '../../../flow/draft/edits.ts';
import { settingKey } from '../../../flow/draft/typed-text.ts';
import { optionalObject } from '../notations.ts';
import { useConfigEdit, useNode, useSetting, useSettingText } from '../use-setting.ts';
import { TextControl, type WidgetProps } from '../widgets/plain-controls.tsx';
import { FaultNote } from '../widgets/row-list.tsx';
import { TypeDetails } from './field-list.tsx';
import { fieldTypeOf, objectOf, withFieldRenamed } from './schema-edits.ts';

const example = '{ "type": "object",\n  "properties": { "message": { "type": "string" } } }';

/** A JSON Schema, edited as a list of fields or as JSON. */
export function SchemaWidget({ path, schema: setting }: WidgetProps): ReactNode {
  const [value] = useSetting(path);
  const edit = useConfigEdit();
  const draft = useDraft();
  const { id, kind } = useNode();
  const { isUnfinished } = useSettingText(path, optionalObject);
  const [prefersJson, setPrefersJson] = useState(false);
  const type = fieldTypeOf(value);
  const needsJson = isUnfinished || (type !== 'object' && type !== 'any');
  // Mending the JSON must not flip the editor under the caret.
  if (needsJson && !prefersJson) setPrefersJson(true);
  const title = asText(setting.title);

  function change(next: JsonSchema, isTyping?: boolean): void {
    const isEmpty = JSON.stringify(next) === '{"type":"object","properties":{}}';
    edit(
      (config) => withValueAt(config, path, isEmpty ? undefined : next),
      isTyping ? settingKey(id, path) : undefined,
    );
  }

  function rename(owner: Reference, before: string, after: string): void {
    // Start's schema is that of its whole value, and an agent's that of its data.
    const root = specOf(kind)?.isEntry ? [id] : [id, 'data'];
    const place = [...path, ...owner.flatMap((key) => (key === null ? ['items'] : ['properties', key]))];
    draft.edit((flow) =>
      changeConfig(followField(flow, [...root, ...owner], before, after), id, (config) =>
        withValueAt(config, place, withFieldRenamed(objectOf(valueAt(config, place)), before, after)),
      ),
    );
  }

  return (
    <div className="grid grid-cols-1 gap-1.5">
      <div className="flex items-center justify-between">
        <h3 className="text-sm font-medium text-text-2">{title}</h3>
        <Segmented
          aria-label="Edit as"
          value={prefersJson ? 'json' : 'fields'}
          onChange={(mode) => setPrefersJson(mode === 'json')}
          options={[
            { value: 'fields', label: 'Fields', disabled: needsJson },
            { value: 'json', label: 'JSON' },
          ]}
        />
      </div>
      {prefersJson ? (
        <TextControl aria-label={title} path={path} notation={optionalObject} mono rows={4} placeholder={example} />
      ) : (
        <TypeDetails
          place=""
          keys={[]}
          onRename={rename}
          schema={{ type: 'object', ...objectOf(value) }}
          onChange={change}
        />
      )}
      <FaultNote path={path} />
      <p className="text-sm text-text-3">{asText(setting.description).replace(/^A JSON Schema\. /, '')}</p>
    </div>
  );
}
