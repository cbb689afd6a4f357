import { type FlowNode, type RunState, specOf } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Pin, Play, StepForward } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../../ui/button.tsx';
import { toast, toastFailure } from '../../../../ui/toast.tsx';
import { Tooltip } from '../../../../ui/tooltip.tsx';
import { useChecked, useDraft } from '../../../flow/draft/draft-context.tsx';
import { useRefusal } from '../../../workspaces/use-workspace.ts';
import { startTest } from '../../test-run/start-test.ts';
import { TestRunDialog } from '../../test-run/test-run-dialog.tsx';
import { whyNotAlone } from './partial-run.ts';
import { PinDialog, PinNotice } from './pin.tsx';

/** Runs the draft up to a node, runs that node alone, or pins its output. */
export function DebugBar({ node, run, runId }: { node: FlowNode; run?: RunState; runId?: string }): ReactNode {
  const draft = useDraft();
  const { graph } = useChecked();
  const [dialog, setDialog] = useState<'run' | 'pin'>();
  const step = graph.outermostStepOf(node.id);
  const obstacle = whyNotAlone(graph, step, run);
  const alone = useMutation({
    mutationFn: () => startTest(draft, { upTo: step, reuse: runId }),
    onError: toastFailure,
  });
  const { isEntry, isExit, isInert } = specOf(node.kind) ?? {};
  const mayRun = !useRefusal('run');
  const close = (): void => setDialog(undefined);
  const pinned = node.pinned !== undefined && <PinNotice node={node} onEdit={() => setDialog('pin')} />;
  return (
    <>
      {pinned}
      {mayRun && !isEntry && !isInert && (
        <div className="flex gap-1">
          <Button size="sm" icon={StepForward} onClick={() => setDialog('run')}>
            Run up to here
          </Button>
          <Tooltip content={obstacle ?? 'Takes the earlier values from the last test run. Its own calls are real.'}>
            <Button
              size="sm"
              icon={Play}
              aria-disabled={obstacle !== undefined}
              className="min-w-0 shrink! aria-disabled:text-text-3"
              loading={alone.isPending}
              onClick={() => (obstacle ? toast(obstacle) : alone.mutate())}
            >
              <span className="truncate">Run only {step === node.id ? 'this' : step}</span>
            </Button>
          </Tooltip>
          {!isExit && !pinned && (
            <Button size="sm" icon={Pin} onClick={() => setDialog('pin')}>
              Pin
            </Button>
          )}
        </div>
      )}
      {dialog === 'run' && <TestRunDialog upTo={step} onClose={close} />}
      {dialog === 'pin' && <PinDialog node={node} run={run} onClose={close} />}
    </>
  );
}
