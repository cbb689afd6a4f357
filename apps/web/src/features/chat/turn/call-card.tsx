import { callResult, isJsonObject, openQuestion, type Step } from '@bridle/flow';
import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { formatDuration } from '../../../format.ts';
import { StatusIcon, statusLooks } from '../../../ui/status.tsx';
import { textOrName } from '../../approvals/key-values.ts';
import { decisionLabels } from '../../runs/decisions.ts';
import { Part, ValuePart } from '../../runs/detail/part.tsx';
import { RequestView } from '../../runs/detail/sent-view.tsx';
import { refusalLabel, workingTime } from '../../runs/steps.ts';
import { CallOutcome } from './call-outcome.tsx';
import { Proposal } from './proposal.tsx';

const GIST_CHARACTERS = 200;

function stateOf(step: Step): string {
  const { status, end, questions } = step;
  const answer = questions?.at(-1)?.answer;
  // A write that a person marked as done had no reply to time.
  const isAnswered = status === 'succeeded' && answer?.decision !== 'done';
  if (isAnswered && step.sent && end !== undefined) return formatDuration(workingTime(step, end));
  if (answer && (status === 'waiting' || status === 'succeeded')) return decisionLabels[answer.decision];
  return refusalLabel(step) ?? statusLooks[status].label;
}

/** One tool call in a conversation, from its proposal to its result. */
export const CallCard = memo(function CallCard({ step, name }: { step: Step; name: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const waiting = openQuestion(step);
  const question = step.questions?.at(-1);
  const given = question?.arguments ?? step.asked ?? step.sent?.arguments ?? {};
  const request = step.sent?.request ?? question?.request;
  const gist =
    question?.message ?? (isJsonObject(given) ? Object.values(given) : [given]).flat().map(textOrName).join(' · ');
  const heading = (
    <>
      <StatusIcon status={step.status} />
      <code className="max-w-1/2 shrink-0 truncate font-semibold">{name}</code>
      <span className="min-w-0 flex-1 truncate text-text-3">{gist.slice(0, GIST_CHARACTERS)}</span>
      <span className="shrink-0 text-text-2 tabular-nums">{stateOf(step)}</span>
    </>
  );
  const row = 'flex h-8 w-full items-center gap-2 rounded-card px-3 text-left text-sm';
  return (
    <section aria-label={name} className={clsx('rounded-card border bg-surface', waiting && 'border-waiting/50')}>
      {waiting ? (
        <>
          <div className={row}>{heading}</div>
          <Proposal key={waiting.id} question={waiting} />
        </>
      ) : (
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} className={row}>
          {heading}
          <ChevronRight className={clsx('text-text-3 transition-transform', isOpen && 'rotate-90')} />
        </button>
      )}
      {question?.answer?.reason && (
        <q className="block border-t px-3 py-2 text-sm text-text-2 wrap-anywhere">{question.answer.reason}</q>
      )}
      <CallOutcome step={step} />
      {isOpen && !waiting && (
        <div className="grid grid-cols-1 gap-2.5 border-t p-3">
          <ValuePart title="Arguments" value={given} />
          {request && (
            <Part title="Request" copies={request}>
              <RequestView request={request} />
            </Part>
          )}
          {(step.error || step.value !== undefined) && <ValuePart title="Result" value={callResult(step)} />}
        </div>
      )}
    </section>
  );
});
