import { type ApiParameter, asText, filesIn, takesFiles, tryParseJson } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { FileField } from '../../../ui/file-field.tsx';
import { Select } from '../../../ui/select.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { constraintsSummary, listAt } from '../parameters/schema-edits.ts';
import { typeOf } from '../typed-values.ts';

interface ArgumentFieldProps {
  parameter: ApiParameter;
  text: string;
  onChange: (text: string) => void;
}

function FileArgument({ parameter: { schema, required }, text, onChange }: ArgumentFieldProps): ReactNode {
  const isList = schema.type === 'array';
  return (
    <FileField
      multiple={isList}
      required={required}
      value={filesIn(tryParseJson(text))}
      onChange={(files) => onChange(files.length > 0 ? JSON.stringify(isList ? files : files[0]) : '')}
    />
  );
}

/** One argument, as the model would give it. Left empty, it is not given. */
export function ArgumentField({ parameter, text, onChange }: ArgumentFieldProps): ReactNode {
  const { argument, schema } = parameter;
  const choices = typeOf(schema) === 'boolean' ? ['true', 'false'] : listAt(schema, 'enum').map(asText).filter(Boolean);
  return (
    <Field label={<span className="font-mono">{argument}</span>} hint={constraintsSummary(parameter)}>
      {takesFiles(schema) ? (
        <FileArgument parameter={parameter} text={text} onChange={onChange} />
      ) : choices.length > 0 ? (
        <Select value={text} options={[{ value: '', label: 'Not given' }, ...choices]} onChange={onChange} />
      ) : (
        <Textarea mono rows={1} value={text} onText={onChange} />
      )}
    </Field>
  );
}
