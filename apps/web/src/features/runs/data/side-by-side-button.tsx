import type { RunState, Step } from '@bridle/flow';
import { Columns2 } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { inDialog, lazyPart } from '../../../ui/lazy-part.tsx';
import type { RanNodes } from './step-inputs.ts';

const LABEL = 'Input beside output';
const StepDataDialog = lazyPart(() => import('./step-data.tsx'), 'StepDataDialog', inDialog(LABEL));

/** Opens a step's data, or the run's, in a window that is wide enough for two tables. */
export function SideBySideButton(props: { run: RunState; step: Step | undefined; nodes: RanNodes }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (props.step?.type === 'model' || props.step?.status === 'skipped') return null;
  return (
    <div className="px-4 pt-3">
      <Button size="sm" icon={Columns2} onClick={() => setOpen(true)}>
        {LABEL}
      </Button>
      <Suspense>{isOpen && <StepDataDialog {...props} onClose={() => setOpen(false)} />}</Suspense>
    </div>
  );
}
