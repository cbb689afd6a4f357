import { type ApiParameter, asText, isJsonObject, parseForeignJson, roomForFiles, takesFiles } from '@bridle/flow';
import { type ReactNode, useRef, useState } from 'react';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Switch } from '../../../ui/switch.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { useStudio, useToolDraft } from '../draft/studio-context.ts';
import { valueOfText } from '../typed-values.ts';
import { ParsedField } from './parsed-field.tsx';
import { SchemaForm } from './schema-form.tsx';

const views = { form: 'Form', json: 'JSON Schema' };

/** What a model may put in a parameter. */
export function ConstraintsDialog({ parameter, onClose }: { parameter: ApiParameter; onClose: () => void }): ReactNode {
  const { queue } = useStudio();
  const draft = useToolDraft();
  const files = 'request' in draft ? roomForFiles(draft.request, parameter.id) : 'none';
  const [schema, setSchema] = useState(parameter.schema);
  const [required, setRequired] = useState(parameter.required);
  const [exampleText, setExampleText] = useState(asText(parameter.example));
  const [view, setView] = useState('form');
  const top = useRef<HTMLDivElement>(null);

  async function save(): Promise<void> {
    const isRetyped = !takesFiles(schema) && exampleText !== asText(parameter.example);
    const example = isRetyped && { example: exampleText && valueOfText(exampleText, schema, 'The example') };
    await queue.edit({ parameters: [{ id: parameter.id, schema, required, ...example }] });
  }

  function readSchema(text: string): void {
    const value = parseForeignJson(text, 'This');
    if (!isJsonObject(value)) throw new Error('A schema is a JSON object.');
    setSchema(value);
  }

  return (
    <FormDialog
      size="lg"
      title={`Constraints of ${parameter.argument}`}
      description="The model is told these, and a call that breaks one is refused before anything is sent."
      submitLabel="Save"
      onSubmit={save}
      isLong
      onClose={onClose}
    >
      <div ref={top} className="flex items-center justify-between">
        <Switch label="The model must give it" checked={required} onChange={setRequired} />
        <Segmented
          aria-label="View"
          value={view}
          options={views}
          onChange={(next) => top.current?.closest('form')?.reportValidity() && setView(next)}
        />
      </div>
      {view === 'form' ? (
        <SchemaForm schema={schema} files={files} onChange={setSchema} />
      ) : (
        <ParsedField label="Schema" rows={8} initial={JSON.stringify(schema, null, 2)} onText={readSchema} />
      )}
      {!takesFiles(schema) && (
        <Field label="Example" hint="Test calls start from it. The model never sees it.">
          <Textarea mono rows={1} value={exampleText} onText={setExampleText} />
        </Field>
      )}
    </FormDialog>
  );
}
