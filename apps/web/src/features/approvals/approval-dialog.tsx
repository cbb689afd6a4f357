import type { Approval } from '@bridle/api';
import { filesIn } from '@bridle/flow';
import { ApiError } from '@bridle/sdk';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { ApprovalContext } from '../../ui/files/file-address.ts';
import { Notice } from '../../ui/notice.tsx';
import { Textarea } from '../../ui/textarea.tsx';
import { toast } from '../../ui/toast.tsx';
import { resumeOnArrival } from '../chat/resume-on-arrival.ts';
import { decisionLabels } from '../runs/decisions.ts';
import { Facts } from './facts.tsx';
import { Proposed } from './proposed.tsx';
import { TimeLeft } from './time-left.tsx';
import { useApprovals } from './use-approvals.ts';
import { useDecide } from './use-decide.ts';
import { wordingOf } from './wordings.ts';

/** Files stand at the top of the dialog, and scrolling to the field would hide them. */
function focusInPlace(field: HTMLElement | null): void {
  field?.focus({ preventScroll: true });
}

/** Shows one question that waits for a person, and records their answer. Mount it afresh for each. */
export function ApprovalDialog({ approval, onClose }: { approval: Approval; onClose: () => void }): ReactNode {
  const { title, description, reasonHint, choices } = wordingOf(approval);
  const { id, kind, node, chat, run } = approval;
  const [reason, setReason] = useState('');
  const navigate = useNavigate();
  const openChat = (): void => void navigate({ to: '/chat/$id', params: { id: chat ?? '' } });
  const answer = useDecide(id, reason, (decision) => {
    toast(
      `${decisionLabels[decision]}: ${node}`,
      chat ? { action: { label: 'Go to the chat', onClick: openChat } } : {},
    );
    onClose();
  });
  const resuming = useDecide(id, reason, () => {
    resumeOnArrival(run);
    openChat();
  });
  const hasFiles = filesIn(approval.arguments).length > 0;
  const offersResume = chat !== null && kind === 'approval';
  const isLast = useApprovals(run, false).data?.items.every((other) => other.id === id);
  const isPending = answer.isPending || resuming.isPending;
  const { error } = resuming.submittedAt > answer.submittedAt ? resuming : answer;
  const isTooLate = error instanceof ApiError && error.status === 409;

  const buttons = choices.map(({ decision, label, variant }) => (
    <Button
      key={decision}
      variant={offersResume ? undefined : variant}
      disabled={isPending}
      loading={answer.isPending && answer.variables === decision}
      onClick={() => answer.mutate(decision)}
    >
      {label}
    </Button>
  ));
  const footer = (
    <>
      {error && (
        <Notice tone="failed" className="flex-1">
          Your answer was not recorded. {error.message}
        </Notice>
      )}
      {isTooLate ? <Button onClick={onClose}>OK</Button> : buttons}
      {offersResume && !isTooLate && (
        <Button
          variant="primary"
          disabled={isPending || !isLast}
          loading={resuming.isPending}
          onClick={() => resuming.mutate('approve')}
        >
          Approve and resume
        </Button>
      )}
    </>
  );
  return (
    <Dialog size="lg" onOpenChange={onClose} title={title(node)} description={description} footer={footer}>
      <Facts approval={approval}>
        <dt>Time left</dt>
        <dd className="tabular-nums">
          <TimeLeft expiresAt={approval.expiresAt} />
        </dd>
      </Facts>
      <ApprovalContext value={approval.id}>
        <Proposed question={approval} />
      </ApprovalContext>
      {chat && (
        <Notice>
          A chat goes on only in its conversation.{' '}
          {offersResume && isLast !== false
            ? '“Approve and resume” takes you there.'
            : 'After you answer, resume it there.'}
          {isLast === false && ' Other proposals of this turn wait too.'}
        </Notice>
      )}
      <Field label="Reason (optional)" hint={reasonHint}>
        <Textarea
          autoFocus={!hasFiles}
          ref={hasFiles ? focusInPlace : undefined}
          rows={1}
          maxLength={2000}
          value={reason}
          onText={setReason}
        />
      </Field>
    </Dialog>
  );
}
