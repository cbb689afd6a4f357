import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { Note, Parts } from './detail/part.tsx';

/** Stands where an erased run had values. They read as null, which they never were. */
export function ErasedNote({ errorCode }: { errorCode: string | undefined }): ReactNode {
  return (
    <Parts>
      <Note icon={Eraser}>This run’s data was erased. Its path, times, tokens and credits are kept.</Note>
      {errorCode && (
        <Note>
          It ended with the error <code>{errorCode}</code>.
        </Note>
      )}
    </Parts>
  );
}
