import { asText, DEFAULT_REMEMBERED_TURNS, isJsonObject } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Switch } from '../../../../ui/switch.tsx';
import { numberOrText } from '../notations.ts';
import { type Notation, useFault, useSetting, useSettingText } from '../use-setting.ts';
import type { WidgetProps } from './plain-controls.tsx';

/** A memory that is on, as its number of turns. Nothing typed is the default number. */
const turns: Notation = {
  format: (value) => (isJsonObject(value) ? asText(value.turns) : ''),
  parse: (text) => (text.trim() ? { turns: numberOrText.parse(text) ?? text } : true),
};

/** Whether an agent remembers a conversation, and how much of it. */
export function MemoryWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const { text, setText } = useSettingText(path, turns);
  const fault = useFault(path);
  return (
    <div className="grid gap-2">
      <Field inline label={asText(schema.title)} hint={asText(schema.description)} error={value ? undefined : fault}>
        <Switch checked={Boolean(value)} onChange={(isOn) => setValue(isOn || undefined)} />
      </Field>
      {Boolean(value) && (
        <Field inline label="Turns to keep" error={fault}>
          <Input inputMode="numeric" value={text} placeholder={String(DEFAULT_REMEMBERED_TURNS)} onText={setText} />
        </Field>
      )}
    </div>
  );
}
