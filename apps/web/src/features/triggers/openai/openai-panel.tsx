import { isJsonObject } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { ListenerNotice } from '../../endpoint/listener-notice.tsx';
import { Terms } from '../../endpoint/reference-card.tsx';
import { SetUpCard } from '../../endpoint/set-up-card.tsx';
import type { WayProps } from '../../endpoint/way.ts';
import { openAiSetUps } from './set-ups.ts';

const parts = {
  model: 'This flow’s slug.',
  'The last message': 'Its text becomes input.message, and its images and files input.attachments.',
  'Earlier messages': 'Their text reaches the agents that read input.message or have memory.',
  'system, tools, temperature': 'Ignored: the flow decides these.',
  stream:
    'Word by word from an agent that leads straight to Respond, with what it says before its calls. Otherwise the answer comes whole.',
};

/** Talking to the flow as if it were one of OpenAI's models. */
export function OpenAiPanel(props: WayProps): ReactNode {
  const { input } = props.example;
  const others = isJsonObject(input)
    ? Object.keys(input).filter((field) => field !== 'message' && field !== 'attachments')
    : ['another input'];
  return (
    <>
      {others.length > 0 && (
        <Notice tone="waiting">
          This protocol sends only <code>message</code> and <code>attachments</code>, and this version also takes{' '}
          {others.join(', ')}. A call is refused if the flow cannot do without.
        </Notice>
      )}
      <ListenerNotice flow={props.live} />
      <SetUpCard title="Use it as a model" snippets={openAiSetUps(props)} hasKey={props.apiKey !== undefined} />
      <Card title="What becomes of a request" hint="A run that waits answers with its waiting message and id.">
        <Terms heads={['Part', 'Effect']} terms={parts} />
      </Card>
    </>
  );
}
