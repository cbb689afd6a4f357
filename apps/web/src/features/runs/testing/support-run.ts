import type { ModelReply, RunEvent } from '@bridle/flow';

function asks(at: number, number: number, name: string): RunEvent[] {
  const key = `helper/${number}`;
  const reply: ModelReply = {
    parts: [{ type: 'call', id: `call_${number}`, name, arguments: '{}' }],
    finish: 'tool_calls',
    usage: { input: 10, output: 5 },
  };
  return [
    { type: 'model.started', at, key, node: 'helper', parent: 'helper', model: 'fake/model' },
    { type: 'model.answered', at: at + 100, key, reply },
  ];
}

const call = { parent: 'helper', asked: {} };
const charge = { tool: 'http_request', arguments: {}, credits: 1 };

/** An agent calls a tool that it lacks, then one that fails, then a write that waits a minute for approval. */
export const supportRun: RunEvent[] = [
  { type: 'run.started', at: 0, input: {} },
  { type: 'step.succeeded', at: 0, key: 'start', node: 'start', value: {} },
  { type: 'step.started', at: 0, key: 'helper', node: 'helper' },
  ...asks(0, 1, 'delete_all'),
  { type: 'step.started', at: 100, key: 'helper/1/0', node: 'helper', ...call },
  {
    type: 'step.failed',
    at: 100,
    key: 'helper/1/0',
    node: 'helper',
    error: { code: 'unbound_tool', detail: 'No such tool.' },
    refused: true,
  },
  { type: 'step.skipped', at: 100, key: 'hand_off', node: 'hand_off' },
  ...asks(100, 2, 'orders'),
  { type: 'step.started', at: 200, key: 'helper/2/0', node: 'orders', ...call },
  { type: 'call.sent', at: 200, key: 'helper/2/0', effect: 'read', ...charge },
  {
    type: 'step.failed',
    at: 250,
    key: 'helper/2/0',
    node: 'orders',
    error: { code: 'http_status', detail: 'Not found.', status: 404 },
  },
  ...asks(250, 3, 'refund'),
  { type: 'step.started', at: 350, key: 'helper/3/0', node: 'refund', ...call },
  {
    type: 'call.asked',
    at: 350,
    key: 'helper/3/0',
    question: { id: 'apr_1', kind: 'approval', tool: 'http_request', arguments: {} },
  },
  { type: 'run.parked', at: 350 },
  { type: 'call.decided', at: 60_350, key: 'helper/3/0', id: 'apr_1', decision: 'approve' },
  { type: 'run.resumed', at: 60_350 },
  { type: 'call.sent', at: 60_350, key: 'helper/3/0', effect: 'write', ...charge },
  { type: 'step.succeeded', at: 60_400, key: 'helper/3/0', node: 'refund', value: {} },
  { type: 'step.succeeded', at: 60_400, key: 'helper', node: 'helper', value: {} },
  { type: 'run.ended', at: 60_400, status: 'succeeded' },
];

/** The same run's events up to where it parks. */
export const untilParked = supportRun.slice(0, supportRun.findIndex(({ type }) => type === 'run.parked') + 1);
