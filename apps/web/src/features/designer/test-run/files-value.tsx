import { filesIn, type Json } from '@bridle/flow';
import type { ReactNode } from 'react';
import { onlyFiles } from '../../../file-schemas.ts';
import { FileField } from '../../../ui/file-field.tsx';

interface FilesValueProps {
  multiple: boolean;
  isRequired?: boolean;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
}

/** A field of an input that is a file, or a list of them. With none, it is left out where it may be. */
export function FilesValue({ multiple, isRequired, value, onChange }: FilesValueProps): ReactNode {
  return (
    <FileField
      multiple={multiple}
      required={isRequired && !multiple}
      value={onlyFiles(value) ? filesIn(value) : []}
      onChange={(files) => onChange(multiple && (isRequired || files.length > 0) ? files : files[0])}
    />
  );
}
