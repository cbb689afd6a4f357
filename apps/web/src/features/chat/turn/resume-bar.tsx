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
  const left = undecided(turn, now).length;
  const whenDecided = hasStaleApproval(turn, now)
    ? 'An approval is too old by now. If you resume, its call is not made, and the model is told.'
    : 'Nothing is left to decide. Approved calls are made when you resume.';
  return (
    <div className="flex items-center gap-2 rounded-card bg-waiting-bg py-2 pr-2 pl-3">
      <Hand className="text-waiting" />
      <p role="status" className="flex-1 text-sm text-waiting">
        {left > 0 ? `${plural(left, 'proposal waits', 'proposals wait')} for your decision.` : whenDecided}
      </p>
      <Button disabled={isBusy} onClick={onStop}>
        Stop instead
      </Button>
      <Button variant="primary" icon={Play} disabled={left > 0 || isBusy} onClick={onResume}>
        Resume
      </Button>
    </div>
  );
}
