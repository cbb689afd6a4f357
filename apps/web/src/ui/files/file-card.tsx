import { type FileValue, formatBytes } from '@bridle/flow';
import { File, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../icon-button.tsx';
import { IconTile } from '../icon-tile.tsx';

/** A stored file's name, type and size. */
export function FileCard({ file, onRemove }: { file: FileValue; onRemove?(): void }): ReactNode {
  return (
    <div className="file-card">
      <IconTile size="lg" icon={File} />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{file.name}</p>
        <p className="truncate text-xs text-text-3">
          {file.type} · {formatBytes(file.bytes)}
        </p>
      </div>
      {onRemove && <IconButton size="sm" icon={X} label={`Remove ${file.name}`} onClick={onRemove} />}
    </div>
  );
}
