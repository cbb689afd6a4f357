import type { RunError } from '@bridle/flow';
import { Pencil, Play, RefreshCw } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { MarkedText } from '../../runs/marked-text.tsx';
import type { Chat } from '../use-chat.ts';
import { MessageEditor } from './message-editor.tsx';
import { canContinue, type Turn } from './turn.ts';
import { lastWords, TurnView, UserMessage } from './turn-view.tsx';
import { useEdit } from './use-edit.ts';

const CONTINUE = { text: 'Continue from where you stopped.', attachments: [] };

interface ChatTurnProps {
  conversation: string;
  turn: Turn;
  isLast: boolean;
  /** Given while a message can be sent. */
  onSend?: Chat['send'];
  /** Given to the latest turn, while tools are on. */
  onToolsOff?: () => void;
}

function explained({ code, detail }: RunError): string {
  if (code === 'max_steps')
    return 'The model gets five steps for each message, and was still asking for tools in the last. Let it continue, or ask for less at once.';
  if (code === 'token_cap') return 'The model reached its token cap before it could answer. Ask for less at once.';
  return code === 'model_no_tools' ? 'This model cannot use tools. Switch them off, or pick another model.' : detail;
}

/** A turn in the workspace, with why it failed if it did, and the ways to take it further or again. */
export const ChatTurn = memo(function ChatTurn(props: ChatTurnProps): ReactNode {
  const { conversation, turn, isLast, onSend, onToolsOff } = props;
  const { id, status, error } = turn;
  const [edited, setEdited] = useEdit(conversation, id);

  const message =
    edited === undefined ? (
      <div className="group flex items-start justify-end gap-1">
        {onSend && (
          <IconButton
            size="sm"
            icon={Pencil}
            label="Edit"
            className="mt-1.5 opacity-0 group-hover:opacity-100 focus-visible:opacity-100 pointer-coarse:opacity-100"
            onClick={() => setEdited(turn.message.text)}
          />
        )}
        <UserMessage message={turn.message} />
      </div>
    ) : (
      <MessageEditor
        text={edited}
        attached={turn.message.attachments}
        warning={isLast ? 'This replaces the answer.' : 'This replaces the answer, and every later message.'}
        canSend={onSend !== undefined}
        onChange={setEdited}
        onSend={(changed) => onSend?.(changed, id).then((isTaken) => isTaken && setEdited(undefined))}
        onCancel={() => setEdited(undefined)}
      />
    );
  const actions = isLast && onSend && (
    <span className="ml-auto flex gap-1">
      <Button size="sm" variant="ghost" icon={RefreshCw} onClick={() => onSend(turn.message, id)}>
        Regenerate
      </Button>
      {canContinue(turn) && (
        <Button size="sm" icon={Play} onClick={() => onSend(CONTINUE)}>
          Continue
        </Button>
      )}
    </span>
  );
  return (
    <TurnView turn={turn} message={message} actions={actions}>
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
