import { asText, type Json, type JsonObject, type Path } from '@bridle/flow';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Select } from '../../../../ui/select.tsx';
import { FieldPicker } from '../data/field-picker.tsx';
import type { KnownItems } from '../data/items-context.tsx';
import { optionalText } from '../notations.ts';
import { useFault, useSetting, useSettingText } from '../use-setting.ts';
import { itemsOf } from '../widgets/plain-controls.tsx';
import { fieldLabel, itemFields } from './item-fields.ts';

interface ItemFieldProps {
  path: Path;
  known: KnownItems;
  label?: string;
  /** For a field that may be left out: what that means. */
  none?: string;
  suits?(example: Json | undefined): boolean;
}

/** One field of the items. */
export function ItemField({ path, known, label = 'Field', none, suits }: ItemFieldProps): ReactNode {
  const [value, setValue] = useSetting(path);
  return (
    <FieldPicker
      label={label}
      placeholder={none}
      isInvalid={useFault(path) !== undefined}
      shown={fieldLabel(asText(value))}
      choices={() => [...(none ? [{ value: '', label: none, glimpse: '' }] : []), ...itemFields(known, suits)]}
      fromTyped={(text) => text}
      onPick={(field) => setValue(field || undefined)}
    />
  );
}

/** The name that a field gets. */
export function NameInput({
  path,
  label = 'Name',
  placeholder,
}: {
  path: Path;
  label?: string;
  placeholder: string;
}): ReactNode {
  const { text, setText } = useSettingText(path, { ...optionalText, parse: (typed) => typed.trim() || undefined });
  return (
    <Input
      mono
      aria-invalid={useFault(path) ? true : undefined}
      aria-label={label}
      className="min-w-0 flex-1"
      value={text}
      placeholder={placeholder}
      onText={setText}
    />
  );
}

/** One of some options, of which the first is the default. */
export function Choice({
  path,
  label,
  options,
}: {
  path: Path;
  label: string;
  options: Record<string, string>;
}): ReactNode {
  const [value, setValue] = useSetting(path);
  return (
    <Select
      aria-label={label}
      className="min-w-0"
      value={asText(value ?? Object.keys(options)[0])}
      options={options}
      onChange={setValue}
    />
  );
}

export function Caption({ children }: { children: ReactNode }): ReactNode {
  return <p className="shrink-0 text-sm text-text-3">{children}</p>;
}

interface EntriesProps {
  path: Path;
  /** What one is called: "field". */
  noun: string;
  title?: string;
  blank?: JsonObject;
  children(path: Path, entry: JsonObject): ReactNode;
}

/** A setting that is a list of entries, each on a line. */
export function Entries({ path, noun, title, blank = {}, children }: EntriesProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const entries = itemsOf(value);
  return (
    <fieldset aria-label={title} className="grid min-w-0 grid-cols-1 gap-1">
      {title && <Caption>{title}</Caption>}
      {entries.map((entry, index) => (
        <div key={index} className="flex items-start gap-1">
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1">
            {children([...path, index], (entry ?? {}) as JsonObject)}
          </div>
          <IconButton
            size="sm"
            icon={X}
            label={`Remove ${noun}`}
            className="mt-0.5"
            onClick={() => setValue(entries.toSpliced(index, 1))}
          />
        </div>
      ))}
      <button type="button" className="link justify-self-start text-xs" onClick={() => setValue([...entries, blank])}>
        Add a {noun}
      </button>
    </fieldset>
  );
}
