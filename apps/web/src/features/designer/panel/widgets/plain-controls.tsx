import { asText, type Json, type JsonSchema, type Path } from '@bridle/flow';
import type { ComponentProps, ReactNode } from 'react';
import { Input } from '../../../../ui/input.tsx';
import { Segmented } from '../../../../ui/segmented.tsx';
import { Select } from '../../../../ui/select.tsx';
import { Switch } from '../../../../ui/switch.tsx';
import { TagInput } from '../../../../ui/tag-input.tsx';
import { Textarea } from '../../../../ui/textarea.tsx';
import { valueAt } from '../../../flow/draft/config-paths.ts';
import { useChecked } from '../../../flow/draft/draft-context.tsx';
import { numberOrText, optionalNumber, optionalText } from '../notations.ts';
import { type Notation, useNode, useSetting, useSettingText } from '../use-setting.ts';

/** A place in the node's config, and the schema of what belongs there. */
export interface WidgetProps {
  path: Path;
  schema: JsonSchema;
}

/** The items of a setting that should be a list. */
export function itemsOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function TextControl({
  path,
  notation,
  ...props
}: { path: Path; notation: Notation } & ComponentProps<typeof Textarea>): ReactNode {
  const { text, setText } = useSettingText(path, notation);
  return <Textarea {...props} value={text} onText={setText} />;
}

export function LineControl({ path }: WidgetProps): ReactNode {
  const { text, setText } = useSettingText(path, optionalText);
  return <Input value={text} placeholder="Not set" onText={(typed) => setText(typed.trim())} />;
}

export function NumberControl({ path, schema }: WidgetProps): ReactNode {
  const { text, setText } = useSettingText(path, optionalNumber);
  return <Input inputMode="decimal" value={text} placeholder={asText(schema.default) || 'Not set'} onText={setText} />;
}

export function SwitchControl({ path }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  return <Switch checked={value === true} onChange={(checked) => setValue(checked || undefined)} />;
}

export function ListControl({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const read = (tag: string): Json =>
    valueAt(schema, ['items', 'type']) === 'string' ? tag : (numberOrText.parse(tag) ?? tag);
  return (
    <TagInput
      value={itemsOf(value).map(asText)}
      onChange={(tags) => setValue(tags.length > 0 ? tags.map(read) : undefined)}
    />
  );
}

/** One of an enum. Where the node's plan has settled on a default, that shows as chosen. */
export function ChoiceControl({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const plan = useChecked().plans.get(useNode().id)?.plan as Json | undefined;
  const options = itemsOf(schema.enum)
    .map(asText)
    .map((name) => ({ value: name, label: name.charAt(0).toUpperCase() + name.slice(1) }));
  if (!schema.advanced && path.length === 1)
    return <Segmented value={asText(value ?? valueAt(plan, path))} options={options} onChange={setValue} />;
  return (
    <Select
      value={asText(value)}
      options={[{ value: '', label: 'Default' }, ...options]}
      onChange={(next) => setValue(next || undefined)}
    />
  );
}
