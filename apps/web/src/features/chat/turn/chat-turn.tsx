import type { RunError } from '@bridle/flow';
import { memo, type ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { MarkedText } from '../../runs/marked-text.tsx';
import type { Turn } from './turn.ts';
import { lastWords, TurnView } from './turn-view.tsx';

interface ChatTurnProps {
  turn: Turn;
  /** Given to the latest turn, while tools are on. */
  onToolsOff?: () => void;
}

function explained({ code, detail }: RunError): string {
  if (code === 'max_steps') {
    return 'The model gets five steps for each message, and was still asking for tools in the last. Send another message to let it go on, or ask for less at once.';
  }
  return code === 'model_no_tools' ? 'This model cannot use tools. Switch them off, or pick another model.' : detail;
}

/** A turn in the workspace, with why it failed if it did. */
export const ChatTurn = memo(function ChatTurn({ turn, onToolsOff }: ChatTurnProps): ReactNode {
  const { status, error } = turn;
  return (
    <TurnView turn={turn}>
      {status === 'succeeded' && !lastWords(turn) && <Notice>The model answered with no text.</Notice>}
      {status === 'failed' && error && (
        <Notice tone="failed">
          <MarkedText text={explained(error)} />
          {error.code === 'model_no_tools' && onToolsOff && (
            <Button size="sm" className="mt-2 flex! text-text" onClick={onToolsOff}>
              Switch tools off
            </Button>
          )}
        </Notice>
      )}
    </TurnView>
  );
});
