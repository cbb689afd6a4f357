import { asText, filesIn } from '@bridle/flow';
import type { ReactNode } from 'react';
import { onlyFiles } from '../../../../file-schemas.ts';
import { FileField } from '../../../../ui/file-field.tsx';
import { useSetting } from '../use-setting.ts';
import type { WidgetProps } from './plain-controls.tsx';

type FixedFilesProps = Pick<WidgetProps, 'path'> & { multiple: boolean; isOptional?: boolean; 'aria-label'?: string };

/** Files that the author uploads, and that every run gets. */
export function FixedFiles({ path, multiple, isOptional, 'aria-label': label }: FixedFilesProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const isFixed = onlyFiles(value);
  const other = isFixed || value === null || asText(value) === '[]' ? '' : asText(value);
  const nothing = isOptional ? undefined : multiple ? [] : '';
  return (
    <>
      <FileField
        aria-label={label}
        multiple={multiple}
        value={isFixed ? filesIn(value) : []}
        onChange={(files) => setValue(files.length === 0 ? nothing : multiple ? files : files[0])}
      />
      {other && (
        <p className="truncate text-xs text-text-3">
          Until you upload one, it stays <code>{other.slice(0, 200)}</code>
        </p>
      )}
    </>
  );
}
