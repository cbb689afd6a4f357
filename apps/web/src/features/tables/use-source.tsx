import type { Parsed, Sent } from '@bridle/api';
import type { FileValue } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { plural } from '../../format.ts';
import { Field } from '../../ui/field.tsx';
import { FileField } from '../../ui/file-field.tsx';
import { Select } from '../../ui/select.tsx';

type Source = Sent<'POST /api/table-previews', 'body'>;
type Preview = Parsed<'POST /api/table-previews', 'response'>;

const encodings = {
  'utf-8': 'Unicode (UTF-8)',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1254': 'Turkish',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
};

interface SourceState {
  /** Undefined until a file has been read. */
  source: Source | undefined;
  preview: Preview | undefined;
  /** A file was given, and is not read yet or cannot be. */
  isUnready: boolean;
  field: ReactNode;
}

/** A CSV or Excel file to take rows from: its field, and what the server found in it. */
export function useSource(label: string, onRead?: (preview: Preview, file: FileValue) => void): SourceState {
  const [file, setFile] = useState<FileValue>();
  const [sheets, setSheets] = useState<string[]>([]);
  const reading = useMutation({ mutationFn: (body: Source) => api.call('POST /api/table-previews', { body }) });
  const { data: preview, variables: source, error, isPending } = reading;

  function read(chosen: FileValue, options: Omit<Source, 'file'> = {}): void {
    function onSuccess(found: Preview): void {
      setSheets(found.sheets);
      onRead?.(found, chosen);
    }
    reading.mutate({ file: chosen.file, ...options }, { onSuccess });
  }

  function take([chosen]: FileValue[]): void {
    setFile(chosen);
    setSheets([]);
    if (chosen) read(chosen);
    else reading.reset();
  }

  const found = preview && `${plural(preview.rowCount, 'row')}, in ${plural(preview.columns.length, 'column')}.`;
  const field = (
    <>
      <Field label={label} hint={isPending ? 'Reading it…' : found} error={error?.message}>
        <FileField value={file ? [file] : []} onChange={take} />
      </Field>
      {file && sheets.length > 1 && (
        <Field label="Sheet">
          <Select
            value={String(source?.sheet ?? preview?.sheet ?? '')}
            options={sheets}
            onChange={(sheet) => read(file, { sheet })}
          />
        </Field>
      )}
      {file && (source?.encoding || error?.message.includes('encoding')) && (
        <Field label="Encoding">
          <Select<string>
            value={source?.encoding}
            options={encodings}
            onChange={(encoding) => read(file, { encoding })}
          />
        </Field>
      )}
    </>
  );
  return { source: preview && source, preview, isUnready: file !== undefined && !preview, field };
}
