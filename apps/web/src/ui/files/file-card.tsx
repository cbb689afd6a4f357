import { type FileValue, formatBytes } from '@bridle/flow';
import { Download, Eye, FileText, TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../button.tsx';
import { DialogButton } from '../dialog-button.tsx';
import { IconButton } from '../icon-button.tsx';
import { IconTile } from '../icon-tile.tsx';
import { inDialog, lazyPart } from '../lazy-part.tsx';
import { Tooltip } from '../tooltip.tsx';
import { useFileAddress, useIsRemoved } from './file-address.ts';

const PreviewDialog = lazyPart(() => import('./preview-dialog.tsx'), 'PreviewDialog', inDialog('Preview'));

/** A larger image is fetched only for its preview. */
const THUMBNAIL_BYTES = 5 * 1024 * 1024;

/** Office's media types are too long to read. */
function kindOf({ type, name }: FileValue): string {
  const essence = type.split(';')[0] ?? '';
  return (essence.length > 24 && /\.(\w{1,8})$/.exec(name)?.[1]?.toUpperCase()) || essence;
}

function Thumbnail({ file, address }: { file: FileValue; address: string }): ReactNode {
  const [hasFailed, setFailed] = useState(false);
  if (hasFailed || !file.type.startsWith('image/') || file.bytes > THUMBNAIL_BYTES)
    return <IconTile size="lg" icon={FileText} />;
  return (
    <img
      alt=""
      loading="lazy"
      src={address}
      onError={() => setFailed(true)}
      className="size-8 shrink-0 rounded-control border bg-surface-hover object-cover"
    />
  );
}

/** A stored file's name, type and size, with its preview and its download. */
export function FileCard({ file, onRemove }: { file: FileValue; onRemove?(): void }): ReactNode {
  const { name, type, bytes } = file;
  const address = useFileAddress(file);
  const isRemoved = useIsRemoved(address);
  return (
    // biome-ignore lint/a11y/useSemanticElements: it holds no field
    <div role="group" aria-label={name} className="file-card">
      {isRemoved ? (
        <IconTile size="lg" icon={TriangleAlert} className="text-waiting" />
      ) : (
        <Thumbnail file={file} address={address} />
      )}
      <div className="min-w-0 flex-1">
        <p title={name} className="truncate font-medium">
          {name}
        </p>
        <p title={type} className="flex gap-1 text-xs whitespace-nowrap text-text-3">
          <span className="truncate">{kindOf(file)}</span> <span>· {formatBytes(bytes)}</span>
        </p>
        {isRemoved && <p className="text-xs text-waiting">This file was removed, or is not yours to see.</p>}
      </div>
      <div className="flex">
        {!isRemoved && (
          <>
            <DialogButton size="sm" iconOnly={Eye} label={`Preview ${name}`}>
              {(close) => <PreviewDialog file={file} onClose={close} />}
            </DialogButton>
            <Tooltip content="Download">
              <Button asChild size="sm" variant="ghost" icon={Download} className="w-6 gap-0! px-0!">
                {/* biome-ignore lint/a11y/useAnchorContent: the button gives it its icon */}
                <a download href={address} aria-label={`Download ${name}`} />
              </Button>
            </Tooltip>
          </>
        )}
        {onRemove && <IconButton size="sm" icon={X} label={`Remove ${name}`} onClick={onRemove} />}
      </div>
    </div>
  );
}
