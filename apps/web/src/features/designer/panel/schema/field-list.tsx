import { asText, type Json, type JsonSchema, type Reference, specOf } from '@bridle/flow';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { jsonTypes } from '../../../../json-types.ts';
import { AddButton } from '../../../../ui/add-button.tsx';
import { Checkbox } from '../../../../ui/checkbox.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { Input } from '../../../../ui/input.tsx';
import type { Option } from '../../../../ui/option.ts';
import { Select } from '../../../../ui/select.tsx';
import { TagInput } from '../../../../ui/tag-input.tsx';
import { toast } from '../../../../ui/toast.tsx';
import { CommitInput } from '../../../flow/commit-input.tsx';
import { withValueAt } from '../../../flow/draft/config-paths.ts';
import { freeName } from '../../../flow/draft/edits.ts';
import { numberOrText } from '../notations.ts';
import { useNode } from '../use-setting.ts';
import {
  choicesOf,
  type FieldType,
  fieldTypeOf,
  keptKeywords,
  objectOf,
  requiredOf,
  withField,
  withRequired,
  withType,
} from './schema-edits.ts';

const types: Option<FieldType>[] = [
  ...jsonTypes,
  { value: 'file', label: 'File' },
  { value: 'any', label: 'Anything' },
];

interface PartProps {
  /** Its place in the value, such as `order.items`. Empty at the top. */
  place: string;
  /** The same as keys, with null for a list's items. */
  keys: Reference;
  schema: Json | undefined;
  /** `isTyping` for one letter of many, which are undone together. */
  onChange(schema: JsonSchema, isTyping?: boolean): void;
  onRename(owner: Reference, before: string, after: string): void;
}

function TypeSelect({ place, schema, onChange }: PartProps): ReactNode {
  const type = fieldTypeOf(schema);
  // A model's answer cannot be a file.
  const offersFile = specOf(useNode().kind)?.isEntry || type === 'file';
  return (
    <Select
      aria-label={`Type of ${place}`}
      className="text-sm"
      value={type}
      options={types.filter(({ value }) => offersFile || value !== 'file')}
      placeholder="See JSON"
      disabled={!type}
      onChange={(next) => onChange(withType(objectOf(schema), next))}
    />
  );
}

function Choices({ place, schema: source, onChange }: PartProps): ReactNode {
  const schema = objectOf(source);
  const choices = choicesOf(schema);
  if (!choices) return null;

  function change(tags: string[]): void {
    const values = schema.type === 'string' ? tags : tags.map((tag) => numberOrText.parse(tag) ?? tag);
    const fits = { integer: Number.isSafeInteger, number: Number.isFinite }[asText(schema.type)];
    const misfit = fits && values.find((value) => !fits(value));
    if (misfit !== undefined) toast(`“${asText(misfit)}” is not of this field’s type.`, { tone: 'failed' });
    else onChange(withValueAt(schema, ['enum'], values.length > 0 ? [...new Set(values)] : undefined));
  }

  return (
    <TagInput
      phrases
      aria-label={`Choices of ${place}`}
      placeholder={choices.length > 0 ? undefined : 'Any value, or list the choices'}
      value={choices.map(asText)}
      onChange={change}
    />
  );
}

/** What belongs to a schema's type: its choices, its items or its fields. */
export function TypeDetails(props: PartProps): ReactNode {
  const { place, onChange } = props;
  const schema = objectOf(props.schema);
  const type = fieldTypeOf(props.schema);
  const kept = keptKeywords(schema);
  const item: PartProps = {
    ...props,
    place: `${place}[]`,
    keys: [...props.keys, null],
    schema: schema.items,
    onChange: (items, isTyping) => onChange({ ...schema, items }, isTyping),
  };
  return (
    <>
      <Choices {...props} />
      {type === 'array' && (
        <>
          <div className="grid grid-cols-[minmax(0,1fr)_6.25rem] items-center gap-1 text-sm text-text-2">
            Each item is
            <TypeSelect {...item} />
          </div>
          <TypeDetails {...item} />
        </>
      )}
      {type === 'object' && <FieldList {...props} />}
      {kept.length > 0 && (
        <p className="text-xs text-text-3 wrap-anywhere">
          Kept, and shown in JSON: <span className="font-mono">{kept.join(', ')}</span>
        </p>
      )}
    </>
  );
}

/** The fields of an object's schema. */
function FieldList({ place, keys, schema: source, onChange, onRename }: PartProps): ReactNode {
  const schema = objectOf(source);
  const fields = objectOf(schema.properties);
  const [added, setAdded] = useState<string>();
  const isTaken = (name: string): boolean => Object.hasOwn(fields, name);
  const faultOf = (name: string): string | undefined =>
    name === '' ? 'A field needs a name.' : isTaken(name) ? `There is a field "${name}" already.` : undefined;

  function add(): void {
    const name = freeName('field', isTaken);
    setAdded(name);
    onChange(withField(schema, name, { type: 'string' }));
  }

  return (
    <div className={`grid grid-cols-1 gap-1.5 ${place ? 'border-l-2 pl-2' : ''}`}>
      <div className={`divide-y empty:hidden ${place ? '' : 'rounded-card border *:px-2'}`}>
        {[...Object.entries(fields).entries()].map(([index, [name, field]]) => {
          const part: PartProps = {
            place: place ? `${place}.${name}` : name,
            keys: [...keys, name],
            onRename,
            schema: field,
            onChange: (next, isTyping) => onChange(withField(schema, name, next), isTyping),
          };
          return (
            <fieldset key={index} aria-label={`Field ${part.place}`} className="grid min-w-0 grid-cols-1 gap-1 py-2">
              <div className="grid grid-cols-[minmax(0,1fr)_6.25rem_auto] items-center gap-1">
                <CommitInput
                  aria-label={`Name of ${part.place}`}
                  isNew={name === added}
                  value={name}
                  faultOf={faultOf}
                  onCommit={(next) => onRename(keys, name, next)}
                />
                <TypeSelect {...part} />
                <IconButton
                  size="sm"
                  icon={Trash2}
                  label={`Remove ${part.place}`}
                  onClick={() => onChange(withField(schema, name, undefined))}
                />
              </div>
              <div className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-2 text-sm">
                <Input
                  aria-label={`Description of ${part.place}`}
                  className="text-sm"
                  placeholder="Description"
                  disabled={field === false}
                  value={asText(objectOf(field).description)}
                  onText={(typed) =>
                    part.onChange(withValueAt(objectOf(field), ['description'], typed || undefined), true)
                  }
                />
                <Checkbox
                  label="Required"
                  aria-label={`Required: ${part.place}`}
                  checked={requiredOf(schema).includes(name)}
                  onChange={(isRequired) => onChange(withRequired(schema, name, isRequired))}
                />
              </div>
              <TypeDetails {...part} />
            </fieldset>
          );
        })}
      </div>
      <AddButton variant={place ? 'ghost' : 'secondary'} className="max-w-full" onClick={add}>
        <span className="truncate">{place ? `Add a field to ${place}` : 'Add a field'}</span>
      </AddButton>
    </div>
  );
}
