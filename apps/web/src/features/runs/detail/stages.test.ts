import type { AskedQuestion, Step } from '@bridle/flow';
import { expect, test } from 'vitest';
import { stagesOf } from './stages.ts';

const marks = { passed: '+', stopped: '!', waiting: '?', unreached: '-' };
const sent = { at: 0, tool: 'http_request', arguments: {}, effect: 'write', open: false } as const;
const approval: AskedQuestion = { id: 'a', kind: 'approval', tool: 'http_request', arguments: {}, askedAt: 0 };
const refused = (code: string): Partial<Step> => ({ status: 'refused', end: 1, error: { code, detail: '' } });

test.each<[Partial<Step>, string]>([
  [{ status: 'succeeded', sent }, '+Bound +Fits contract +Allowed +Charged +Redacted'],
  [
    { status: 'succeeded', sent, answered: { status: 200, sample: {} } },
    '+Bound +Fits contract +Allowed +Charged +Shaped +Redacted',
  ],
  [refused('customer_missing'), '!Bound -Fits contract -Allowed -Charged'],
  [refused('unfilled_parameter'), '+Bound !Fits contract -Allowed -Charged'],
  [refused('secret_origin'), '+Bound +Fits contract !Allowed -Charged'],
  [refused('unbound_tool'), '!Bound -Fits contract -Allowed -Charged'],
  [refused('invalid_arguments'), '+Bound !Fits contract -Allowed -Charged'],
  [refused('not_allowed'), '+Bound +Fits contract !Allowed -Charged'],
  [refused('insufficient_credits'), '+Bound +Fits contract +Allowed !Charged'],
  [{ status: 'waiting', questions: [approval] }, '+Bound +Fits contract +Allowed ?Approval -Charged'],
  [
    { ...refused('declined'), questions: [{ ...approval, answer: { at: 1, decision: 'decline' } }] },
    '+Bound +Fits contract +Allowed !Declined -Charged',
  ],
  [{ status: 'failed', error: { code: 'unreachable', detail: '' } }, '+Bound +Fits contract +Allowed !Not sent'],
  [{ status: 'unknown', sent }, '+Bound +Fits contract +Allowed +Charged ?No reply'],
])('case %#: %j', (facts, expected) => {
  const step: Step = { key: 'k', node: 'n', type: 'call', status: 'running', start: 0, credits: 0, ...facts };
  expect(
    stagesOf(step)
      .map(({ label, state }) => marks[state] + label)
      .join(' '),
  ).toBe(expected);
});
