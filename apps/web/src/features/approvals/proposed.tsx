import { asText, type Question } from '@bridle/flow';
import type { Approval } from '@bridle/flow/api';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { Part, TextPart, ValuePart } from '../runs/detail/part.tsx';
import { RequestView } from '../runs/detail/sent-view.tsx';

type ProposedProps = { question: Question | Approval };

function Subject({ question }: ProposedProps): ReactNode {
  const { kind, message, request } = question;
  if (typeof message === 'string') return <TextPart title="Message" text={message} />;
  if (typeof request?.content === 'string')
    return <TextPart title={`The file ${asText(request.name)}, as it will be saved`} text={request.content} />;
  return (
    <>
      <ValuePart title="Arguments" value={question.arguments} />
      {request && (
        <Part
          title={request.recipients ? 'Recipients' : 'Request'}
          hint={kind === 'approval' ? 'as it will be sent' : 'as it was sent'}
          copies={request}
        >
          <RequestView request={request} />
        </Part>
      )}
    </>
  );
}

/** Exactly what a person is asked about: an approval node's message, a file, or a call's arguments and request. */
export function Proposed({ question }: ProposedProps): ReactNode {
  return (
    <>
      {question.detail && <Notice tone="waiting">{question.detail}</Notice>}
      <Subject question={question} />
    </>
  );
}
