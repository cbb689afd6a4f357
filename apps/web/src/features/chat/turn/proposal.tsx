import type { AskedQuestion, Decision } from '@bridle/flow';
import { type ReactNode, use, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Input } from '../../../ui/input.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Proposed } from '../../approvals/proposed.tsx';
import { TimeLeft } from '../../approvals/time-left.tsx';
import { useDecide } from '../../approvals/use-decide.ts';
import { wordingOf } from '../../approvals/wordings.ts';
import { useNow } from '../../runs/use-now.ts';
import { ResumeContext } from './resume-context.ts';
import { hasExpired } from './turn.ts';

/** A question that waits in a conversation: exactly what would happen, and the answers that a person may give. */
export function Proposal({ question }: { question: AskedQuestion }): ReactNode {
  const { description, choices } = wordingOf(question);
  const [reason, setReason] = useState('');
  const resume = use(ResumeContext);
  const offersResume = resume !== undefined && question.kind === 'approval';
  const answer = useDecide(question.id, reason);
  const approval = useDecide(question.id, reason, resume);
  const isAnswered = [answer, approval].some(({ isPending, isSuccess }) => isPending || isSuccess);
  const error = isAnswered ? null : (answer.error ?? approval.error);
  const isExpired = hasExpired(question, useNow(1000));
  const isChosen = (decision: Decision): boolean => answer.isPending && answer.variables === decision;
  return (
    <div className="grid grid-cols-1 gap-2.5 border-t p-3">
      {!isExpired && <p className="text-sm text-text-2">{description}</p>}
      <Proposed question={question} />
      {error && <Notice tone="failed">Your answer was not recorded. {error.message}</Notice>}
      {isExpired ? (
        <Notice>Nobody answered in time, so this has expired.</Notice>
      ) : (
        <div className="flex flex-wrap items-center justify-end gap-2">
          <div className="min-w-52 flex-1">
            <Input
              aria-label="Reason"
              placeholder="Reason (optional)"
              maxLength={2000}
              value={reason}
              onText={setReason}
            />
          </div>
          {question.expiresAt && (
            <span className="text-sm text-text-3 tabular-nums">
              <TimeLeft expiresAt={question.expiresAt} /> left
            </span>
          )}
          <div className="flex flex-wrap justify-end gap-2">
            {choices.map(({ decision, label, variant }) => (
              <Button
                key={decision}
                variant={offersResume ? undefined : variant}
                disabled={isAnswered}
                loading={isChosen(decision)}
                onClick={() => answer.mutate(decision)}
              >
                {label}
              </Button>
            ))}
            {offersResume && (
              <Button
                variant="primary"
                disabled={isAnswered}
                loading={approval.isPending}
                onClick={() => approval.mutate('approve')}
              >
                Approve and resume
              </Button>
            )}
          </div>
        </div>
      )}
    </div>
  );
}
