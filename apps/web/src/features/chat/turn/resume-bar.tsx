import { Hand, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { useNow } from '../../runs/use-now.ts';
import { hasStaleApproval, type Turn, undecided } from './turn.ts';

interface ResumeBarProps {
  turn: Turn;
  isBusy: boolean;
  onResume: () => void;
  onStop: () => void;
}

/** Lets a waiting turn go on, once nothing is left to decide, or ends it. */
export function ResumeBar({ turn, isBusy, onResume, onStop }: ResumeBarProps): ReactNode {
  const now = useNow(1000);
  const questions = undecided(turn, now);
  const left = questions.length;
  const isInDoubt = questions.some(({ kind }) => kind === 'unknown_outcome');
  const whileUndecided = isInDoubt
    ? 'A write got no reply. Say what became of it, then resume or stop.'
    : `${plural(left, 'proposal waits', 'proposals wait')} for your decision.`;
  const whenDecided = hasStaleApproval(turn, now)
    ? 'An approval is too old by now. If you resume, its call is not made, and the model is told.'
    : 'Nothing is left to decide. Calls that you approved, or chose to retry, are made when you resume.';
  return (
    <div className="flex flex-wrap items-center justify-end gap-2 rounded-card bg-waiting-bg py-2 pr-2 pl-3">
      <Hand className="text-waiting" />
      <p role="status" className="min-w-48 flex-1 text-sm text-waiting">
        {left > 0 ? whileUndecided : whenDecided}
      </p>
      <div className="flex gap-2">
        <Button disabled={isBusy || isInDoubt} onClick={onStop}>
          Stop instead
        </Button>
        <Button variant="primary" icon={Play} disabled={left > 0 || isBusy} onClick={onResume}>
          Resume
        </Button>
      </div>
    </div>
  );
}
