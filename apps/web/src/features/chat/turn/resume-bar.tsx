import { Hand, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { useNow } from '../../runs/use-now.ts';
import { type Turn, undecided } from './turn.ts';

interface ResumeBarProps {
  turn: Turn;
  isBusy: boolean;
  onResume: () => void;
  onStop: () => void;
}

/** Lets a waiting turn go on, once nothing is left to decide, or ends it. */
export function ResumeBar({ turn, isBusy, onResume, onStop }: ResumeBarProps): ReactNode {
  const left = undecided(turn, useNow(1000)).length;
  return (
    <div className="flex items-center gap-2 rounded-card bg-waiting-bg py-2 pr-2 pl-3">
      <Hand className="text-waiting" />
      <p role="status" className="flex-1 text-sm text-waiting">
        {left > 0
          ? `${plural(left, 'proposal waits', 'proposals wait')} for your decision.`
          : 'Nothing is left to decide. Approved calls are made when you resume.'}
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
