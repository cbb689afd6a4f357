import { useEffect } from 'react';
import { type Turn, undecided } from './turn/turn.ts';

/** Not in the address or the history, where a reload would resume the turn once more. */
let wanted: string | undefined;

/** Has this turn go on as soon as its conversation is opened. Only an open conversation can carry a turn on. */
export function resumeOnArrival(run: string): void {
  wanted = run;
}

/** Does what `resumeOnArrival` asked, once the conversation's last turn has loaded. */
export function useResumeOnArrival(last: Turn | undefined, resume: () => void): void {
  useEffect(() => {
    if (!last) return;
    const isWanted = last.id === wanted;
    wanted = undefined;
    if (isWanted && last.status === 'waiting' && undecided(last, Date.now()).length === 0) resume();
  }, [last, resume]);
}
