import { isJsonObject, type JsonObject, orUndefined, readPath } from '@bridle/flow';
import type { ReactNode } from 'react';
import { filesTaken } from '../../../file-schemas.ts';
import { Field } from '../../../ui/field.tsx';
import { withValueAt } from '../../flow/draft/config-paths.ts';
import { json, optionalJson } from '../panel/notations.ts';
import { objectOf } from '../panel/schema/schema-edits.ts';
import { FilesValue } from './files-value.tsx';

interface FileFieldsProps {
  /** The schema of each field. */
  fields: JsonObject;
  /** An object's JSON, which may be unfinished. */
  text: string;
  onChange(text: string): void;
}

/** Stands beside typed JSON, and uploads into each of its fields that takes files. */
export function FileFields({ fields, text, onChange }: FileFieldsProps): ReactNode {
  const parsed = orUndefined(() => optionalJson.parse(text) ?? {});
  const values = isJsonObject(parsed) ? parsed : undefined;
  return Object.entries(fields).map(([name, schema]) => {
    const taken = filesTaken(objectOf(schema));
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
