import type { AskedQuestion, Step } from '@bridle/flow';
import { Hand, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDayAndTime, formatDuration } from '../../../format.ts';
import { decisionLabels } from '../decisions.ts';
import { MarkedText } from '../marked-text.tsx';
import { Note, Part } from './part.tsx';

/** The attempts that failed and were tried again. */
export function Retries({ step: { retries } }: { step: Step }): ReactNode {
  if (!retries) return null;
  return (
    <Part title="Retries" hint={retries.length}>
      {retries.map(({ at, error, until }, index) => (
        <Note key={index} icon={RotateCw}>
          <span className="text-text">
            Attempt {index + 1}: <MarkedText text={error.detail} />
          </span>{' '}
          Next attempt after {formatDuration(Math.max(0, until - at))}.
        </Note>
      ))}
    </Part>
  );
}

function verdict({ answer, askedAt }: AskedQuestion, step: Step): string {
  if (!answer) return step.end === undefined ? 'Waiting for a person' : 'The run ended before anyone answered';
  const by = answer.by ? ` by ${answer.by}` : '';
  return `${decisionLabels[answer.decision]}${by} after ${formatDuration(answer.at - askedAt)}`;
}

/** What people were asked about a call, and who decided what. */
export function Decisions({ step }: { step: Step }): ReactNode {
  if (!step.questions) return null;
  return (
    <Part title="Decisions">
      {step.questions.map((question) => (
        <Note key={question.id} icon={Hand}>
          <span className="block text-text">{verdict(question, step)}</span>
          {question.answer?.reason && <q className="block text-text-2">{question.answer.reason}</q>}
          {question.kind === 'unknown_outcome' && <span className="block">The outcome was unknown.</span>}
          {question.detail && <span className="block">{question.detail}</span>}
          Asked: {formatDayAndTime(question.askedAt)}
        </Note>
      ))}
    </Part>
  );
}
