import './designer.css';
import { ReactFlowProvider } from '@xyflow/react';
import { X } from 'lucide-react';
import { type ReactNode, Suspense, useMemo } from 'react';
import { formatTime } from '../../format.ts';
import { IconButton } from '../../ui/icon-button.tsx';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { StatusIcon } from '../../ui/status.tsx';
import { useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import { nodeOutcomes } from '../runs/node-outcomes.ts';
import { useLiveRun } from '../runs/use-live-run.ts';
import { Board } from './board/board.tsx';
import { Strip } from './board/toolbars.tsx';
import { NodePanel } from './panel/node-panel.tsx';

const DraftChat = lazyPart(
  () => import('./draft-chat/draft-chat.tsx'),
  'DraftChat',
  (notice) => <UnloadedChat>{notice}</UnloadedChat>,
);
const RunDrawer = lazyPart(() => import('./test-run/run-drawer.tsx'), 'RunDrawer');
const ShownFinding = lazyPart(() => import('../scan/shown-finding.tsx'), 'ShownFinding');

function UnloadedChat({ children }: { children: ReactNode }): ReactNode {
  const { store } = useDraft();
  return (
    <div className="flex w-panel shrink-0 flex-col border-l bg-surface">
      <div className="self-end p-2">
        <IconButton icon={X} label="Close the chat" onClick={() => store.setState({ isChatOpen: false })} />
      </div>
      {children}
    </div>
  );
}

/** The Design tab: the canvas, the selected node's panel, and the latest test run. */
export function DesignerPage(): ReactNode {
  const draft = useDraft();
  const runId = useDraftState((state) => state.runId);
  const isChatOpen = useDraftState((state) => state.isChatOpen);
  const isInChat = useDraftState(({ chat }) => isChatOpen && chat?.turns.some(({ id }) => id === runId));
  const isShowingFinding = useDraftState((state) => state.shownFinding !== undefined);
  const { run, error } = useLiveRun(runId);
  const outcomes = useMemo(() => run && nodeOutcomes(run), [run]);
  return (
    <ReactFlowProvider>
      <div className="designer flex min-h-0 flex-1 overflow-hidden">
        <div className="flex min-w-0 flex-1 flex-col">
          <Board outcomes={outcomes}>
            {run && (
              <Strip className="top-4 right-4 gap-1.5 pl-2.5! text-sm text-text-2 @max-2xl:top-14">
                <StatusIcon status={run.status} />
                Showing the test run from {formatTime(run.start)}
                <IconButton
                  icon={X}
                  size="sm"
                  label="Hide the test run"
                  onClick={() => draft.store.setState({ runId: undefined })}
                />
              </Strip>
            )}
            <Suspense>{isShowingFinding && <ShownFinding />}</Suspense>
          </Board>
          <Suspense>{runId && !isInChat && <RunDrawer key={runId} runId={runId} run={run} error={error} />}</Suspense>
        </div>
        <NodePanel run={run} />
        <Suspense>{isChatOpen && <DraftChat run={run} />}</Suspense>
      </div>
    </ReactFlowProvider>
  );
}
