import type { Decision } from '@bridle/flow';
import type { Approval } from '@bridle/flow/api';
import { ApiError } from '@bridle/sdk';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button, type ButtonProps } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Textarea } from '../../ui/textarea.tsx';
import { toast } from '../../ui/toast.tsx';
import { decisionLabels } from '../runs/decisions.ts';
import { Part, ValuePart } from '../runs/detail/part.tsx';
import { RequestView } from '../runs/detail/sent-view.tsx';
import { TimeLeft } from './time-left.tsx';

interface Wording {
  title: (node: string) => string;
  description: string;
  reasonHint: string;
  choices: { decision: Decision; label: string; variant?: ButtonProps['variant'] }[];
}

const wordings: Record<Approval['kind'], Wording> = {
  approval: {
    title: (node) => `Approve ${node}?`,
    description: 'Nothing has been sent. If you approve, the call is made with exactly these arguments.',
    reasonHint: 'Kept with the run. If you decline a model’s call, the model is told your reason.',
    choices: [
      { decision: 'decline', label: 'Decline' },
      { decision: 'approve', label: 'Approve', variant: 'primary' },
    ],
  },
  unknown_outcome: {
    title: (node) => `Did ${node} go through?`,
    description:
      'This write was sent and no reply came, so it may or may not have happened. Check the other system first. Retry sends it again, which could do it twice. Mark as done goes on without a result. Fail treats it as a failed call.',
    reasonHint: 'Kept with the run.',
    choices: [
      { decision: 'fail', label: 'Fail', variant: 'danger' },
      { decision: 'done', label: 'Mark as done' },
      { decision: 'retry', label: 'Retry' },
    ],
  },
};

function Facts({ approval }: { approval: Approval }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-6 gap-y-1 wrap-anywhere [&>dt]:text-text-3">
      <dt>Tool</dt>
      <dd className="font-mono text-sm">{approval.tool}</dd>
      <dt>Flow</dt>
      <dd>{approval.flowName ?? 'None'}</dd>
      <dt>Time left</dt>
      <dd className="tabular-nums">
        <TimeLeft approval={approval} />
      </dd>
    </dl>
  );
}

/** Shows one call that waits for a person, and records their answer. Mount it afresh for each. */
export function ApprovalDialog({ approval, onClose }: { approval: Approval; onClose: () => void }): ReactNode {
  const { title, description, reasonHint, choices } = wordings[approval.kind];
  const [reason, setReason] = useState('');
  const answer = useMutation({
    mutationFn: (decision: Decision) =>
      api.call('POST /api/approvals/:id', { id: approval.id, body: { decision, reason: reason.trim() || undefined } }),
    onSettled: () => refresh('GET /api/approvals'),
    onSuccess: ({ decision }) => {
      toast(`${decisionLabels[decision]}: ${approval.node}`);
      onClose();
    },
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
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title={title(approval.node)}
      description={description}
      footer={footer}
    >
      {approval.detail && <Notice tone="waiting">{approval.detail}</Notice>}
      <Facts approval={approval} />
      <ValuePart title="Arguments" value={approval.arguments} />
      {approval.request && (
        <Part title="Request" copies={approval.request}>
          <RequestView request={approval.request} />
        </Part>
      )}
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
