import type { Step } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Decisions } from './history-parts.tsx';
import { TextPart } from './part.tsx';

/** What an approval node asked, if this step is one's. */
export function askedMessage({ questions }: Step): string | undefined {
  return questions?.at(-1)?.message;
}

/** An approval node's question, and who answered it. */
export function ApprovalDetail({ step }: { step: Step }): ReactNode {
  return (
    <>
      <TextPart title="Message" text={askedMessage(step)} />
      <Decisions step={step} />
    </>
  );
}
