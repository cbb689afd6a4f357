import type { ToolDraft } from '@bridle/api';
import { Link, useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { refresh } from '../../shell/refresh.ts';
import { RefusalNote, Restricted } from '../../ui/needs.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { appKinds } from '../tools/kinds/registry.ts';
import { RenameToolButton } from '../tools/rename-tool-button.tsx';
import { SaveState } from './draft/save-state.tsx';
import { createStudio, StudioContext } from './draft/studio-context.ts';
import { awaitedTools } from './import/handed-command.ts';
import { ImportNotes } from './import-notes.tsx';
import { ParametersCard } from './parameters/parameters-card.tsx';
import { ChecksFooter } from './publishing/checks-footer.tsx';
import { DeleteButton } from './publishing/delete-button.tsx';
import { HistoryButton } from './publishing/history-button.tsx';
import { NextStepButton } from './publishing/next-step-button.tsx';
import { VersionChip } from './publishing/version-chip.tsx';
import { BehaviourBar } from './request/behaviour-bar.tsx';
import { ModelCard } from './request/model-card.tsx';
import { PreviewCard } from './response/preview-card.tsx';
import { ResponseCard } from './response/response-card.tsx';
import { showsEverything } from './response/shape-edits.ts';
import { useSamples } from './response/use-samples.ts';
import { Steps } from './steps.tsx';
import { TestCallButton } from './test-call/test-call-button.tsx';

const sideBySide = 'grid grid-cols-1 gap-3 xl:grid-cols-[minmax(0,2.03fr)_minmax(0,1fr)]';

/** Everything that a person decides about an API or MCP tool, on one screen. */
export function StudioScreen({ opened }: { opened: ToolDraft }): ReactNode {
  const [studio] = useState(() => createStudio(opened));
  const [queues] = useState([studio.queue]);
  const navigate = useNavigate();
  const { draft, conflict } = useStore(studio.queue.store);
  const { name, changed, reviewed, shape } = draft;
  const SourceCard = appKinds.get(draft.kind)?.studio?.SourceCard;
  const samples = useSamples(name);
  useEffect(() => () => void refresh('GET /api/mcp-servers', 'GET /api/tools', 'GET /api/tools/:name'), []);

  function openAs(to: string): Promise<void> {
    const pastedAt = awaitedTools.get(name);
    if (pastedAt) awaitedTools.set(to, pastedAt).delete(name);
    return navigate({ to: '/tools/api/$name', params: { name: to }, replace: true });
  }

  const meta = (
    <>
      <RenameToolButton name={name} whenSaved={() => studio.queue.act(async (saved) => saved)} onRenamed={openAs} />
      <VersionChip />
      <SaveState queues={queues} />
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
        <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-auto px-2 py-3 md:px-4 *:shrink-0">
          <RefusalNote needs="edit" />
          <ImportNotes />
          <div className={sideBySide}>
            {SourceCard && <SourceCard draft={draft} />}
            <ModelCard />
          </div>
          <ParametersCard />
          <Restricted needs="edit">
            <BehaviourBar />
          </Restricted>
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
