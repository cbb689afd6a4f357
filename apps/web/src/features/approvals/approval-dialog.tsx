import type { Approval } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Textarea } from '../../ui/textarea.tsx';
import { toast } from '../../ui/toast.tsx';
import { decisionLabels } from '../runs/decisions.ts';
import { Facts } from './facts.tsx';
import { Proposed } from './proposed.tsx';
import { TimeLeft } from './time-left.tsx';
import { useDecide } from './use-decide.ts';
import { wordingOf } from './wordings.ts';

/** Shows one question that waits for a person, and records their answer. Mount it afresh for each. */
export function ApprovalDialog({ approval, onClose }: { approval: Approval; onClose: () => void }): ReactNode {
  const { title, description, reasonHint, choices } = wordingOf(approval);
  const { id, node, chat } = approval;
  const [reason, setReason] = useState('');
  const navigate = useNavigate();
  const answer = useDecide(id, reason, (decision) => {
    const onClick = (): void => void navigate({ to: '/chat/$id', params: { id: chat ?? '' } });
    toast(`${decisionLabels[decision]}: ${node}`, chat ? { action: { label: 'Go to the chat', onClick } } : {});
    onClose();
  });
  const isTooLate = answer.error instanceof ApiError && answer.error.status === 409;

  const buttons = choices.map(({ decision, label, variant }) => (
    <Button
      key={decision}
      variant={variant}
      disabled={answer.isPending}
      loading={answer.isPending && answer.variables === decision}
      onClick={() => answer.mutate(decision)}
    >
      {label}
    </Button>
  ));
  const footer = (
    <>
      {answer.error && (
        <Notice tone="failed" className="flex-1">
          Your answer was not recorded. {answer.error.message}
        </Notice>
      )}
      {isTooLate ? <Button onClick={onClose}>OK</Button> : buttons}
    </>
  );
  return (
    <Dialog open size="lg" onOpenChange={onClose} title={title(node)} description={description} footer={footer}>
      <Facts approval={approval}>
        <dt>Time left</dt>
        <dd className="tabular-nums">
          <TimeLeft expiresAt={approval.expiresAt} />
        </dd>
      </Facts>
      <Proposed question={approval} />
      {chat && <Notice>A chat does not go on by itself. After you answer, resume it in its conversation.</Notice>}
      <Field label="Reason (optional)" hint={reasonHint}>
        <Textarea
          autoFocus
          rows={1}
          maxLength={2000}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </Field>
    </Dialog>
  );
}
