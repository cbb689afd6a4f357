import type { Approval } from '@bridle/api';
import type { CallOutcome } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Chip } from '../../ui/chip.tsx';
import { type Status, StatusChip } from '../../ui/status.tsx';
import { decisionLabels } from '../runs/decisions.ts';

/** An answer that lets a call go ahead has no look of its own: it takes its outcome's. */
const answerLooks: Partial<Record<keyof typeof decisionLabels, Status>> = {
  decline: 'refused',
  expire: 'cancelled',
  done: 'succeeded',
  fail: 'failed',
};

const outcomeLooks: Record<CallOutcome, { status: Status; remark: string }> = {
  pending: { status: 'waiting', remark: ', pending' },
  succeeded: { status: 'succeeded', remark: '' },
  failed: { status: 'failed', remark: ', then failed' },
  unsent: { status: 'refused', remark: ', not sent' },
  unknown: { status: 'unknown', remark: ', no reply' },
};

/** What was decided, and what came of it. */
export function DecisionChip({ approval: { answer, outcome } }: { approval: Approval }): ReactNode {
  if (!answer) return <StatusChip status="cancelled">Run ended first</StatusChip>;
  const { status, remark } = outcome ? outcomeLooks[outcome] : { status: answerLooks[answer.decision], remark: '' };
  const label = `${decisionLabels[answer.decision]}${remark}`;
  return status ? <StatusChip status={status}>{label}</StatusChip> : <Chip>{label}</Chip>;
}
