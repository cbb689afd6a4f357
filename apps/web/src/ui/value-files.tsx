import { filesIn } from '@bridle/flow';
import { type ReactNode, Suspense, useMemo } from 'react';
import { lazyPart } from './lazy-part.tsx';

const FileList = lazyPart(() => import('./files/file-list.tsx'), 'FileList');

/** A card for each file in a value. Their code is fetched once there is one. */
export function ValueFiles({ value }: { value: unknown }): ReactNode {
  const files = useMemo(
    () => [...new Map(filesIn(value).map((file) => [file.file + file.name, file])).values()],
    [value],
  );
  return (
    files.length > 0 && (
      <Suspense>
        <FileList files={files} />
      </Suspense>
    )
  );
}
