import type { Question } from '@bridle/flow';
import type { Approval } from '@bridle/flow/api';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { Part, TextPart, ValuePart } from '../runs/detail/part.tsx';
import { RequestView } from '../runs/detail/sent-view.tsx';

/** Exactly what a person is asked about: an approval node's message, or a call's arguments and request. */
export function Proposed({ question }: { question: Question | Approval }): ReactNode {
  const { kind, message, detail, request } = question;
  if (typeof message === 'string') return <TextPart title="Message" text={message} />;
  return (
    <>
      {detail && <Notice tone="waiting">{detail}</Notice>}
      <ValuePart title="Arguments" value={question.arguments} />
      {request && (
        <Part title="Request" hint={kind === 'approval' ? 'as it will be sent' : 'as it was sent'} copies={request}>
          <RequestView request={request} />
        </Part>
      )}
    </>
  );
}
