import type { ToolDraft } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { refresh } from '../../shell/refresh.ts';
import { Chip } from '../../ui/chip.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { SaveState } from './draft/save-state.tsx';
import { createStudio, StudioContext } from './draft/studio-context.ts';
import { ParametersCard } from './parameters/parameters-card.tsx';
import { ChecksFooter } from './publishing/checks-footer.tsx';
import { DeleteButton } from './publishing/delete-button.tsx';
import { HistoryButton } from './publishing/history-button.tsx';
import { NextStepButton } from './publishing/next-step-button.tsx';
import { BehaviourBar } from './request/behaviour-bar.tsx';
import { ModelCard } from './request/model-card.tsx';
import { RemoteCard } from './request/remote-card.tsx';
import { RequestCard } from './request/request-card.tsx';
import { PreviewCard } from './response/preview-card.tsx';
import { ResponseCard } from './response/response-card.tsx';
import { showsEverything } from './response/shape-edits.ts';
import { useSamples } from './response/use-samples.ts';
import { Steps } from './steps.tsx';
import { TestCallButton } from './test-call/test-call-button.tsx';

const sideBySide = 'grid gap-3 lg:grid-cols-[minmax(0,2.03fr)_minmax(0,1fr)]';

/** Everything that a person decides about an API or MCP tool, on one screen. */
export function StudioScreen({ opened }: { opened: ToolDraft }): ReactNode {
  const [studio] = useState(() => createStudio(opened));
  const { draft, conflict } = useStore(studio.queue.store);
  const { name, latestVersion, changed, reviewed, notes, shape } = draft;
  const samples = useSamples(name);
  useEffect(() => () => void refresh('GET /api/mcp-servers', 'GET /api/tools', 'GET /api/tools/:name'), []);

  const meta = (
    <>
      {changed ? (
        <Chip>Draft v{(latestVersion ?? 0) + 1}</Chip>
      ) : (
        <Chip tone="succeeded">Published v{latestVersion}</Chip>
      )}
      <SaveState />
    </>
  );
  const actions = (
    <>
      <HistoryButton />
      <DeleteButton />
      <TestCallButton onReply={samples.offer} />
      <NextStepButton />
    </>
  );
  return (
    <StudioContext value={studio}>
      <Page
        layout="full"
        title={name}
        heading={<span className="font-mono">{name}</span>}
        breadcrumb={<Link to="/tools">Tools</Link>}
        meta={meta}
        centre={<Steps done={[true, reviewed || !changed, !showsEverything(shape), !changed]} />}
        actions={actions}
      >
        {conflict && (
          <Notice tone="waiting" className="rounded-none! px-4!">
            {conflict}{' '}
            <button type="button" className="link" onClick={() => studio.queue.store.setState({ conflict: undefined })}>
              Dismiss
            </button>
          </Notice>
        )}
        <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-auto px-4 py-3 *:shrink-0">
          {notes.length > 0 && (
            <Notice>
              <ul aria-label="Notes from the import" className="list-disc pl-4 wrap-anywhere">
                {[...new Set(notes)].map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
            </Notice>
          )}
          <div className={sideBySide}>
            {draft.kind === 'mcp' ? <RemoteCard draft={draft} /> : <RequestCard tool={draft} />}
            <ModelCard />
          </div>
          <ParametersCard />
          <BehaviourBar />
          <div className={`${sideBySide} grow`}>
            <ResponseCard samples={samples} />
            <PreviewCard sample={samples.chosen} />
          </div>
        </div>
        <ChecksFooter />
      </Page>
    </StudioContext>
  );
}
