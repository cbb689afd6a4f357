import type { ReactNode } from 'react';
import { useChecked } from './draft/draft-context.tsx';
import { hasErrors } from './draft/problems.ts';
import { ProblemList } from './problem-list.tsx';

/** The problems to see before a flow is run or published. */
export function ProblemGate({ onJump }: { onJump: () => void }): ReactNode {
  const { problems } = useChecked();
  if (problems.length === 0) return null;
  return (
    <div className="rounded-control border">
      <p className="border-b px-3 py-1.5 text-sm font-medium">
        {hasErrors(problems) ? 'Fix the errors first' : 'You can go ahead despite these warnings'}
      </p>
      <div className="max-h-52 overflow-auto p-1">
        <ProblemList onJump={onJump} />
      </div>
    </div>
  );
}
