import { isJsonObject, orUndefined, parameterSchemas, readPath, type ToolSpec } from '@bridle/flow';
import type { ReactNode } from 'react';
import { filesTaken } from '../../file-schemas.ts';
import { Field } from '../../ui/field.tsx';
import { json } from '../designer/panel/notations.ts';
import { FilesValue } from '../designer/test-run/files-value.tsx';
import { withValueAt } from '../flow/draft/config-paths.ts';

interface FileArgumentsProps {
  spec: ToolSpec;
  /** The arguments as JSON, which may be unfinished. */
  text: string;
  onChange(text: string): void;
}

/** A file field for each parameter that takes files. It writes them into the arguments. */
export function FileArguments({ spec, text, onChange }: FileArgumentsProps): ReactNode {
  const parsed = orUndefined(() => json.parse(text));
  const values = isJsonObject(parsed) ? parsed : undefined;
  return Object.entries(parameterSchemas(spec)).map(([name, schema]) => {
    const taken = filesTaken(schema) ?? (spec.name === 'http_request' && name === 'body' ? 'one' : undefined);
    return (
      taken && (
        // Unfinished JSON has no place for a file.
        <fieldset key={name} disabled={!values} className="min-w-0">
          <Field label={<span className="font-mono">{name}</span>}>
            <FilesValue
              multiple={taken === 'many'}
              value={readPath(values, [name])}
              onChange={(next) => onChange(json.format(withValueAt(values ?? {}, [name], next)))}
            />
          </Field>
        </fieldset>
      )
    );
  });
}
