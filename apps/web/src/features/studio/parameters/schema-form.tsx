import { asText, type Json, type JsonSchema } from '@bridle/flow';
import { Plus, Trash2 } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { jsonTypes } from '../../../json-types.ts';
import { Button } from '../../../ui/button.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Field } from '../../../ui/field.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Input } from '../../../ui/input.tsx';
import { Select } from '../../../ui/select.tsx';
import { typeOf, valueOfText } from '../typed-values.ts';
import { ParsedField } from './parsed-field.tsx';
import { listAt, objectAt, schemaOfType, withKey } from './schema-edits.ts';

interface SchemaFormProps {
  schema: JsonSchema;
  onChange: (schema: JsonSchema) => void;
  /** How many files its place in the request can take. */
  files?: 'none' | 'one' | 'many';
}

const types = [...jsonTypes, { value: '', label: 'Anything' }];
const typesWithFile = [...jsonTypes, { value: 'file', label: 'File' }, { value: '', label: 'Anything' }];
const range = { minimum: 'Minimum', maximum: 'Maximum' };
const bounds: Record<string, Record<string, string>> = {
  string: { minLength: 'Shortest', maxLength: 'Longest' },
  integer: range,
  number: range,
  array: { minItems: 'Fewest items', maxItems: 'Most items' },
};
const nested = 'col-span-3 grid min-w-0 gap-2 rounded-control border p-3';

function ObjectFields({ schema, onChange }: SchemaFormProps): ReactNode {
  const [typed, setTyped] = useState('');
  const properties = objectAt(schema, 'properties');
  const required = listAt(schema, 'required');
  const added = typed.trim();
  const canAdd = added !== '' && !Object.hasOwn(properties, added);

  function setField(name: string, field: Json | undefined, isRequired = required.includes(name)): void {
    const others = required.filter((other) => other !== name);
    const next = isRequired ? [...new Set([...required, name])] : others;
    onChange({ ...schema, properties: withKey(properties, name, field), required: next });
  }

  function add(): void {
    if (canAdd) setField(added, schemaOfType('string'), true);
    setTyped('');
  }

  return (
    <>
      {Object.entries(properties).map(([name, field]) => (
        <fieldset key={name} aria-label={name} className={nested}>
          <div className="flex items-center gap-3 text-sm">
            <b className="flex-1 truncate font-mono font-semibold">{name}</b>
            <Checkbox
              label="Required"
              checked={required.includes(name)}
              onChange={(isOn) => setField(name, field, isOn)}
            />
            <IconButton
              size="sm"
              icon={Trash2}
              label={`Remove ${name}`}
              onClick={() => setField(name, undefined, false)}
            />
          </div>
          <SchemaForm schema={objectAt(properties, name)} onChange={(next) => setField(name, next)} />
        </fieldset>
      ))}
      <div className="col-span-3 flex gap-2">
        <Input
          mono
          aria-label="New field’s name"
          placeholder="Another field’s name"
          value={typed}
          onText={setTyped}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            add();
          }}
        />
        <Button repeatable icon={Plus} disabled={!canAdd} onClick={add}>
          Add field
        </Button>
      </div>
    </>
  );
}

/** The common constraints of a value, and of its items and fields. Keywords that it does not show are kept. */
export function SchemaForm({ schema, onChange, files = 'none' }: SchemaFormProps): ReactNode {
  const type = typeOf(schema);
  const set = (keyword: string, value: Json | undefined): void => onChange(withKey(schema, keyword, value));

  function setChoices(text: string): void {
    const lines = new Set(text.split('\n').flatMap((line) => line.trim() || []));
    set('enum', lines.size > 0 ? [...lines].map((line) => valueOfText(line, schema, 'Each value')) : undefined);
  }

  return (
    <div className="grid grid-cols-3 gap-2">
      <Field label="Type">
        <Select
          value={type}
          options={files === 'none' && type !== 'file' ? types : typesWithFile}
          onChange={(next) => onChange(schemaOfType(next))}
        />
      </Field>
      <Fragment key={type}>
        {Object.entries(bounds[type] ?? {}).map(([keyword, label]) => (
          <ParsedField
            key={keyword}
            label={label}
            initial={asText(schema[keyword])}
            onText={(text) => set(keyword, text.trim() ? valueOfText(text, { type: 'number' }, 'This') : undefined)}
          />
        ))}
        {['string', 'integer', 'number'].includes(type) && (
          <ParsedField
            label="Allowed values"
            hint="One a line. Empty allows any."
            rows={1}
            initial={listAt(schema, 'enum').map(asText).join('\n')}
            onText={setChoices}
          />
        )}
        {type === 'string' && (
          <div className="col-span-2">
            <ParsedField
              label="Pattern"
              hint="A regular expression. Put it between ^ and $ to match the whole value."
              initial={asText(schema.pattern)}
              onText={(text) => set('pattern', text || undefined)}
            />
          </div>
        )}
        {type === 'array' && (
          <fieldset className={nested}>
            <legend className="px-1 text-sm font-medium text-text-2">Each item</legend>
            <SchemaForm
              schema={objectAt(schema, 'items')}
              files={files === 'many' ? 'one' : 'none'}
              onChange={(items) => set('items', items)}
            />
          </fieldset>
        )}
        {type === 'object' && <ObjectFields schema={schema} onChange={onChange} />}
      </Fragment>
    </div>
  );
}
