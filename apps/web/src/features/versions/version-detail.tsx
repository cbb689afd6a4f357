import type { FlowVersion } from '@bridle/api';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatDayAndTime, plural } from '../../format.ts';
import { Chip } from '../../ui/chip.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { Select } from '../../ui/select.tsx';
import { FlowPreview } from '../canvas/flow-preview.tsx';
import { useDraft } from '../flow/draft/draft-context.tsx';
import { ExportDialog } from '../flows/export-dialog.tsx';
import { PromoteButton } from '../promote/promote-button.tsx';
import { Comparison } from './comparison.tsx';
import { DRAFT, editionName, useEdition } from './edition.ts';
import { RestoreButton, RollBackButton } from './version-actions.tsx';

interface VersionDetailProps {
  edition: number;
  /** The newest first. */
  versions: FlowVersion[];
  liveVersion: number;
}

/** A version or the draft: its note, how it differs from another, and the ways back to it. */
export function VersionDetail({ edition, versions, liveVersion }: VersionDetailProps): ReactNode {
  const draft = useDraft();
  const published = versions.find(({ version }) => version === edition);
  const file = useEdition(edition);
  const others = [DRAFT, ...versions.map(({ version }) => version)].filter((other) => other !== edition);
  const [compared, setCompared] = useState(published ? others.find((other) => other < edition) : liveVersion);
  const title = published ? `Version ${edition}` : 'Draft';
  return (
    <section aria-label={title} className="flex min-w-0 flex-1 flex-col">
      <header className="flex flex-wrap items-center gap-2 border-b bg-surface px-4 py-2.5">
        <div className="grow basis-48">
          <div className="flex items-center gap-2">
            <h2 className="text-lg font-semibold">{title}</h2>
            {published?.live && <Chip tone="succeeded">Live</Chip>}
          </div>
          <p className="text-sm text-text-3 wrap-anywhere">
            {published ? `Published by ${published.by}, ${formatDayAndTime(published.createdAt)}` : 'As it is now'}
            {file.data && ` · ${plural(file.data.nodes.length, 'node')}`}
          </p>
        </div>
        <Select
          aria-label="Compare with"
          className="w-52!"
          value={String(compared ?? '')}
          onChange={(value) => setCompared(value ? Number(value) : undefined)}
          options={[
            { value: '', label: 'No comparison' },
            ...others.map((other) => ({ value: String(other), label: `Compare with ${editionName(other)}` })),
          ]}
        />
        <DialogButton icon={Download} label="Export">
          {(close) => (
            <ExportDialog
              slug={draft.slug}
              version={published?.version}
              draft={published ? undefined : draft}
              onClose={close}
            />
          )}
        </DialogButton>
        {published?.live && <PromoteButton slug={draft.slug} />}
        {published && file.data && <RestoreButton version={edition} file={file.data} />}
        {published && !published.live && file.data && (
          <RollBackButton version={edition} file={file.data} liveVersion={liveVersion} />
        )}
      </header>
      {published?.note && <p className="border-b bg-surface px-4 py-2.5 text-text-2 wrap-anywhere">{published.note}</p>}
      <div className="relative flex min-h-0 flex-1 flex-col">
        {compared ? (
          <Comparison editions={[edition, compared]} />
        ) : (
          <QueryBoundary query={file}>{(flow) => <FlowPreview flow={flow} />}</QueryBoundary>
        )}
      </div>
    </section>
  );
}
