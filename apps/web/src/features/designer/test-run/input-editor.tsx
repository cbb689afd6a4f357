import { isJsonObject, type JsonSchema } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { filesTaken } from '../../../file-schemas.ts';
import { Field } from '../../../ui/field.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { json, jsonOrText } from '../panel/notations.ts';
import { FilesValue } from './files-value.tsx';
import { hasForm, InputForm } from './input-form.tsx';

interface InputEditorProps {
  schema: JsonSchema | undefined;
  /** The input as JSON, which may be unfinished. */
  text: string;
  onChange(text: string): void;
}

/** A test run's input: a form made from the flow's input schema, or JSON. */
export function InputEditor({ schema, text, onChange }: InputEditorProps): ReactNode {
  const value = jsonOrText.parse(text) ?? {};
  const [isJson, setJson] = useState(!isJsonObject(value));
  const asJson = (
    <Field label="Input" hint="JSON, as a caller would send it. Ctrl or ⌘ with Enter runs it.">
      <Textarea mono rows={5} value={text} onText={onChange} />
    </Field>
  );
  const files = schema && filesTaken(schema);
  if (files) {
    return (
      <Field label="Input">
        <FilesValue
          isRequired
          multiple={files === 'many'}
          value={value}
          onChange={(next) => onChange(json.format(next))}
        />
      </Field>
    );
  }
  if (!hasForm(schema)) return asJson;
  // The switch comes last, so that the dialog opens with the focus in the first field.
  return (
    <>
      {isJson ? asJson : <InputForm schema={schema} value={value} onChange={(next) => onChange(json.format(next))} />}
      <Segmented
        aria-label="Edit as"
        className="order-first justify-self-start"
        value={isJson ? 'json' : 'form'}
        onChange={(mode) => setJson(mode === 'json')}
        options={[
          { value: 'form', label: 'Form', disabled: !isJsonObject(value) },
          { value: 'json', label: 'JSON' },
        ]}
      />
    </>
  );
}
