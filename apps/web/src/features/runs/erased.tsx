import { Eraser } from 'lucide-react';
import { createContext, type ReactNode } from 'react';
import { Note, Parts } from './detail/part.tsx';

/** Whether the run in view was erased. Its values then read as null, which they never were. */
export const ErasedContext = createContext(false);

/** Stands where an erased run had values. */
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
