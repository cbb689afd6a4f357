import type { FileValue } from '@bridle/flow';
import { clsx } from 'clsx';
import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useFieldControl } from './field.tsx';
import { FileCard } from './files/file-card.tsx';
import { UploadRow } from './files/upload-row.tsx';
import { pastedFiles, takeChosen, useDrop } from './files/use-drop.ts';
import { useUploads } from './files/use-uploads.ts';

interface FileFieldProps {
  /** The stored files. Without `multiple` there is at most one, which the next replaces. */
  value: readonly FileValue[];
  onChange(files: FileValue[]): void;
  multiple?: boolean;
  /** A form around it is not submitted without a file. */
  required?: boolean;
  /** Outside a Field. */
  'aria-label'?: string;
}

/** A paste goes to the file field that has the focus, or else to the first in the form that has it. */
function fieldForPaste(): Element | null | undefined {
  const focused = document.activeElement;
  const field = '[data-file-field]';
  return focused?.closest(field) ?? focused?.closest('form, [role=dialog]')?.querySelector(field);
}

/** Uploads files that are chosen, dropped or pasted. A form around it is not submitted while one is unfinished. */
export function FileField({ value, onChange, multiple, required, ...props }: FileFieldProps): ReactNode {
  const control = useFieldControl(props['aria-label']);
  const input = useRef<HTMLInputElement>(null);
  const [isTooMany, setTooMany] = useState(false);
  const { pending, add } = useUploads((file) => onChange(multiple ? [...value, file] : [file]));

  function take(files: File[]): void {
    if (files.length === 0 || input.current?.matches(':disabled')) return;
    const isRefused = !multiple && files.length > 1;
    setTooMany(isRefused);
    if (isRefused) return;
    if (!multiple) for (const { cancel } of pending) cancel();
    add(files);
  }
  const isOver = useDrop(() => input.current?.closest<HTMLElement>('[data-file-field]'), take);

  useEffect(() => {
    const [first] = pending;
    const remedy = first?.error ? 'is not uploaded. Try again, or remove it.' : 'is still being uploaded.';
    input.current?.setCustomValidity(first ? `${first.file.name} ${remedy}` : '');
    function onPaste(event: ClipboardEvent): void {
      const files = pastedFiles(event.clipboardData);
      if (files.length === 0 || !fieldForPaste()?.contains(input.current)) return;
      event.preventDefault();
      take(files);
    }
    document.addEventListener('paste', onPaste);
    return () => document.removeEventListener('paste', onPaste);
  });

  const what = multiple ? 'files' : value.length > 0 ? 'another file' : 'a file';
  return (
    <div data-file-field className="grid min-w-0 grid-cols-1 gap-1.5">
      {value.map((file, index) => (
        <FileCard key={`${file.file} ${index}`} file={file} onRemove={() => onChange(value.toSpliced(index, 1))} />
      ))}
      {pending.map((upload) => (
        <UploadRow key={upload.key} upload={upload} />
      ))}
      <div
        className={clsx(
          'relative flex min-h-9 items-center justify-center gap-1.5 rounded-control border border-dashed px-2 text-sm text-text-2 outline-accent has-focus-visible:outline-2 has-enabled:hover:bg-surface-hover has-disabled:opacity-50',
          isOver ? 'border-accent bg-accent-bg' : 'border-border-control',
        )}
      >
        <Upload />
        Choose, drop or paste {what}
        <input
          ref={input}
          type="file"
          title=""
          multiple={multiple}
          required={required && value.length === 0}
          className="absolute inset-0 size-full cursor-pointer opacity-0 file:cursor-pointer disabled:cursor-not-allowed"
          onChange={({ target }) => take(takeChosen(target))}
          {...control}
        />
      </div>
      {isTooMany && (
        <p role="alert" className="text-sm text-failed">
          This takes one file, and you gave it several.
        </p>
      )}
    </div>
  );
}
