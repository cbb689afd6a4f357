import type { FlowVersion } from '@bridle/flow/api';
import { Download, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { formatDayAndTime, plural } from '../../format.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { Chip } from '../../ui/chip.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { downloadJson } from '../../ui/download-json.ts';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { FlowPreview } from '../canvas/flow-preview.tsx';
import { useVersionFile } from './use-version.ts';

interface VersionDetailProps {
  slug: string;
  chosen: FlowVersion;
  liveVersion: number;
}

/** One version: its note and its graph, and the way to make it live again. */
export function VersionDetail({ slug, chosen, liveVersion }: VersionDetailProps): ReactNode {
  const { version, note, live, createdAt } = chosen;
  const file = useVersionFile(slug, version);
  const [asking, setAsking] = useState(false);
  const verb = version > liveVersion ? 'Roll forward' : 'Roll back';

  async function makeLive(): Promise<void> {
    await api.call('POST /api/flows/:slug/rollback', { slug, body: { version } });
    await refresh('GET /api/flows/:slug', 'GET /api/flows/:slug/versions', 'GET /api/flows');
  }

  return (
    <section aria-label={`Version ${version}`} className="flex min-w-0 flex-1 flex-col">
      <header className="flex items-center gap-2 border-b bg-surface px-4 py-2.5">
        <div className="flex-1">
          <div className="flex items-center gap-2">
            <h2 className="text-lg font-semibold">Version {version}</h2>
            {live && <Chip tone="succeeded">Live</Chip>}
          </div>
          <p className="text-sm text-text-3">
            {formatDayAndTime(createdAt)}
            {file.data && ` · ${plural(file.data.nodes.length, 'node')}`}
          </p>
        </div>
        <Button
          icon={Download}
          disabled={!file.data}
          onClick={() => file.data && downloadJson(file.data, `${slug}-v${version}`)}
        >
          Export
        </Button>
        {!live && (
          <Button icon={Undo2} onClick={() => setAsking(true)}>
            {verb} to v{version}
          </Button>
        )}
      </header>
      {note && (
        <p className="max-h-32 overflow-auto border-b bg-surface px-4 py-2.5 whitespace-pre-wrap text-text-2 wrap-anywhere">
          {note}
        </p>
      )}
      <div className="relative flex min-h-0 flex-1 flex-col">
        <QueryBoundary query={file}>{(flow) => <FlowPreview flow={flow} />}</QueryBoundary>
      </div>
      <ConfirmDialog
        open={asking}
        onOpenChange={setAsking}
        title={`${verb} to v${version}?`}
        description={`New calls to the endpoint run v${version} at once. Runs under way finish on their own version, and your draft stays as it is.`}
        confirmLabel={verb}
        onConfirm={makeLive}
      />
    </section>
  );
}
