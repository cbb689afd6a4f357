import { type ApiParameter, asText } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { Select } from '../../../ui/select.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { constraintsSummary, listAt } from '../parameters/schema-edits.ts';
import { typeOf } from '../typed-values.ts';

interface ArgumentFieldProps {
  parameter: ApiParameter;
  text: string;
  onChange: (text: string) => void;
}

/** One argument, as the model would give it. Left empty, it is not given. */
export function ArgumentField({ parameter, text, onChange }: ArgumentFieldProps): ReactNode {
  const { argument, schema } = parameter;
  const choices = typeOf(schema) === 'boolean' ? ['true', 'false'] : listAt(schema, 'enum').map(asText).filter(Boolean);
  return (
    <Field label={<span className="font-mono">{argument}</span>} hint={constraintsSummary(parameter)}>
      {choices.length > 0 ? (
        <Select value={text} options={[{ value: '', label: 'Not given' }, ...choices]} onChange={onChange} />
      ) : (
        <Textarea mono rows={1} value={text} onText={onChange} />
      )}
    </Field>
  );
}
