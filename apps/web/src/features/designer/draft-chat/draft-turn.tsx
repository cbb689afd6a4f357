import { asText, hasOutput, isJsonObject, type Json, type RunState } from '@bridle/flow';
import { memo, type ReactNode, useState } from 'react';
import { Notice } from '../../../ui/notice.tsx';
import { AnswerText } from '../../chat/markdown/answer-text.tsx';
import { cutSteps, withCutText } from '../../chat/turn/cut-text.ts';
import { type Turn, turnOf } from '../../chat/turn/turn.ts';
import { lastWords, TurnView, UserMessage } from '../../chat/turn/turn-view.tsx';
import { usePolledRun } from '../../chat/turn/use-polled-run.ts';
import { ErrorNotice, ValuePart } from '../../runs/detail/part.tsx';

interface DraftTurnProps {
  id: string;
  message: string;
  /** Whether the canvas shows this run, and so has its events. */
  isFollowed: boolean;
  live: RunState | undefined;
}

/** What the caller would get, unless that is just what the model said. */
function Output({ turn }: { turn: Turn }): ReactNode {
  const { output } = turn;
  const values: Json[] = isJsonObject(output) ? Object.values(output) : [output];
  if (values.length !== 1 || typeof values[0] !== 'string') return <ValuePart title="Output" value={output} />;
  return values[0] !== lastWords(turn) && <AnswerText text={asText(values[0])} />;
}

/** One message to the draft, and its test run. */
export const DraftTurn = memo(function DraftTurn({ id, message, isFollowed, live }: DraftTurnProps): ReactNode {
  const { data: polled, error } = usePolledRun(isFollowed ? undefined : id);
  const [lastLive, setLastLive] = useState(live);
  if (live && live !== lastLive) setLastLive(live);
  const run = live ?? polled ?? lastLive;
  if (!run)
    return error ? (
      <Notice tone="failed">{error.message}</Notice>
    ) : (
      <UserMessage message={{ text: message, attachments: [] }} />
    );
  const turn = withCutText(turnOf(id, run), lastLive && cutSteps(turnOf(id, lastLive)));
  return (
    <TurnView turn={turn}>
      {turn.waitingMessage && <Notice tone="waiting">The caller is told: {turn.waitingMessage}</Notice>}
      {hasOutput(turn) && <Output turn={turn} />}
      {turn.status === 'failed' && turn.error && <ErrorNotice error={turn.error} />}
    </TurnView>
  );
});
