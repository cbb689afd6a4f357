import { formatBytes } from '@bridle/flow';
import { clsx } from 'clsx';
import { RotateCw, TriangleAlert, Upload as UploadIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../icon-button.tsx';
import { IconTile } from '../icon-tile.tsx';
import type { Upload } from './use-uploads.ts';

/** How far an upload has come, or why it failed. */
export function UploadRow({ upload: { file, sent, error, cancel, retry } }: { upload: Upload }): ReactNode {
  const percent = Math.floor((100 * sent) / (file.size || 1));
  return (
    <div className={clsx('file-card', error && 'border-failed/40')}>
      <IconTile size="lg" icon={error ? TriangleAlert : UploadIcon} className={error && 'text-failed'} />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{file.name}</p>
        {error ? (
          <p role="alert" className="text-xs text-failed wrap-anywhere">
            Not uploaded. {error}
          </p>
        ) : (
          <div className="flex items-center gap-2 text-xs whitespace-nowrap text-text-3 tabular-nums">
            <div
              role="progressbar"
              aria-label={`Uploading ${file.name}`}
              aria-valuenow={percent}
              className="h-1 flex-1 overflow-hidden rounded-pill bg-border"
            >
              <div className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
            </div>
            {percent}% of {formatBytes(file.size)}
          </div>
        )}
      </div>
      {error && <IconButton size="sm" icon={RotateCw} label={`Upload ${file.name} again`} onClick={retry} />}
      <IconButton size="sm" icon={X} label={`${error ? 'Remove' : 'Cancel'} ${file.name}`} onClick={cancel} />
    </div>
  );
}
