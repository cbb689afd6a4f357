import type { FileValue } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../format.ts';
import { Button } from '../button.tsx';
import { FileCard } from './file-card.tsx';

/** Each card asks the server for its file. */
const SHOWN_AT_ONCE = 12;

export function FileList({ files }: { files: FileValue[] }): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  return (
    <div className="file-cards">
      {files.slice(0, shown).map((file) => (
        <FileCard key={file.file + file.name} file={file} />
      ))}
      {files.length > shown && (
        <Button repeatable className="self-center" onClick={() => setShown(shown + SHOWN_AT_ONCE)}>
          Show more of {formatCount(files.length)} files
        </Button>
      )}
    </div>
  );
}
