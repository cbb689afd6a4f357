import { asText, isJsonObject, type Json, type JsonSchema, readPath } from '@bridle/flow';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { filesTaken, withoutFiles } from '../../../file-schemas.ts';
import { AddButton } from '../../../ui/add-button.tsx';
import { Field } from '../../../ui/field.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Select } from '../../../ui/select.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { flatten, schemaExample, typeOf } from '../../endpoint/schema-example.ts';
import { withValueAt } from '../../flow/draft/config-paths.ts';
import { jsonOrText } from '../panel/notations.ts';
import { objectOf, requiredOf } from '../panel/schema/schema-edits.ts';
import { FilesValue } from './files-value.tsx';

/** A longer list is edited as JSON. */
const MOST_ITEMS = 50;

interface PartProps {
  root: JsonSchema;
  schema: JsonSchema;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
}

type ValueProps = PartProps & { label: string; isRequired: boolean; onRemove?(): void };

function exampleOf({ root, schema }: PartProps): Json {
  const example = schemaExample({ ...schema, $defs: objectOf(root.$defs), definitions: objectOf(root.definitions) });
  return withoutFiles(example) ?? null;
}

/** Text, a number, or whatever else is best written as JSON. */
function TypedValue({ schema, value, onChange, isRequired }: ValueProps): ReactNode {
  const [typed, setTyped] = useState<{ text: string; standsFor: string | undefined }>();
  const isText = schema.type !== undefined && typeOf(schema) === 'string';
  return (
    <Textarea
      rows={1}
      mono={!isText}
      className="resize-none"
      placeholder={asText(schema.default) || (isRequired ? undefined : 'Not set')}
      value={typed && typed.standsFor === JSON.stringify(value) ? typed.text : asText(value)}
      onChange={({ target: { value: text } }) => {
        const parsed = isText ? text || undefined : jsonOrText.parse(text);
        const next = parsed === undefined && isRequired ? '' : parsed;
        setTyped({ text, standsFor: JSON.stringify(next) });
        onChange(next);
      }}
    />
  );
}

function Choice({ value, onChange, isRequired, choices }: ValueProps & { choices: Json[] }): ReactNode {
  const options = choices.map((choice) => ({
    value: JSON.stringify(choice),
    label: typeof choice === 'boolean' ? (choice ? 'Yes' : 'No') : asText(choice) || JSON.stringify(choice),
  }));
  return (
    <Select
      value={JSON.stringify(value) ?? ''}
      options={isRequired ? options : [{ value: '', label: 'Not set' }, ...options]}
      onChange={(next) => onChange(choices.find((choice) => JSON.stringify(choice) === next))}
    />
  );
}

function Items({ items, ...props }: ValueProps & { items: Json[] }): ReactNode {
  const { root, label, onChange } = props;
  const item = { ...props, schema: flatten(props.schema.items, root), isRequired: true };
  return (
    <>
      {[...items.entries()].map(([index, value]) => (
        <Value
          {...item}
          key={index}
          label={`${label} ${index + 1}`}
          value={value}
          onChange={(next = null) => onChange(items.with(index, next))}
          onRemove={() => onChange(items.toSpliced(index, 1))}
        />
      ))}
      <AddButton onClick={() => onChange([...items, exampleOf(item)])}>Add to {label}</AddButton>
    </>
  );
}

function Value(props: ValueProps): ReactNode {
  const { root, schema, value, label, isRequired, onChange, onRemove } = props;
  const files = filesTaken({ ...schema, items: flatten(schema.items, root) });
  const type = typeOf(schema);
  const hint = asText(schema.description);
  const items = type === 'array' && (value ?? []);
  const isList = Array.isArray(items) && items.length <= MOST_ITEMS && !schema.prefixItems;
  const hasFields = type === 'object' && Object.keys(objectOf(schema.properties)).length > 0;
  const isGroup = !files && (isList || (hasFields && isJsonObject(value ?? {})));
  const remove = onRemove ?? (isGroup && !isRequired && value !== undefined ? () => onChange(undefined) : undefined);
  const removal = remove && <IconButton size="sm" icon={X} label={`Remove ${label}`} onClick={remove} />;
  const title = (
    <>
      {label}
      {!isRequired && <span className="font-normal text-text-3"> (optional)</span>}
    </>
  );
  if (isGroup) {
    return (
      <fieldset aria-label={label} className="grid min-w-0 grid-cols-1 gap-1 text-sm">
        <div className="flex items-center justify-between font-medium text-text-2">
          <span>{title}</span>
          {removal}
        </div>
        {hint && <p className="text-text-3">{hint}</p>}
        <div className="grid grid-cols-1 gap-2 border-l-2 pl-3 text-md">
          {isList && <Items {...props} items={items} />}
          {!isList && value && <Fields {...props} />}
          {!isList && !value && <AddButton onClick={() => onChange(exampleOf(props))}>Add {label}</AddButton>}
        </div>
      </fieldset>
    );
  }
  const choices = Array.isArray(schema.enum) ? schema.enum : type === 'boolean' ? [true, false] : undefined;
  const isNumeric = type === 'number' || type === 'integer';
  const error = isNumeric && typeof value === 'string' ? 'Write a number, such as 12.' : undefined;
  return (
    <div className="flex items-start gap-1">
      <Field label={title} hint={hint} error={error} className="min-w-0 flex-1">
        {files && <FilesValue {...props} multiple={files === 'many'} />}
        {!files && (choices ? <Choice {...props} choices={choices} /> : <TypedValue {...props} />)}
      </Field>
      {removal}
    </div>
  );
}

function Fields({ root, schema, value, onChange }: PartProps): ReactNode {
  return Object.entries(objectOf(schema.properties)).map(([name, field]) => (
    <Value
      key={name}
      root={root}
      schema={flatten(field, root)}
      label={asText(objectOf(field).title) || name}
      isRequired={requiredOf(schema).includes(name)}
      value={readPath(value, [name])}
      onChange={(next) => onChange(withValueAt(objectOf(value), [name], next))}
    />
  ));
}

/** Whether a schema has fields to make a form of. */
export function hasForm(schema: JsonSchema | undefined): schema is JsonSchema {
  return schema !== undefined && Object.keys(objectOf(flatten(schema, schema).properties)).length > 0;
}

/** A form for a value that fits a schema. What the schema does not name stays in the value as it is. */
export function InputForm({ schema, value, onChange }: Omit<PartProps, 'root'>): ReactNode {
  const flat = flatten(schema, schema);
  const others = Object.keys(objectOf(value)).filter((name) => !Object.hasOwn(objectOf(flat.properties), name));
  return (
    <>
      <Fields root={schema} schema={flat} value={value} onChange={onChange} />
      {others.length > 0 && <p className="text-sm text-text-3">Also sent, and shown in JSON: {others.join(', ')}</p>}
    </>
  );
}
