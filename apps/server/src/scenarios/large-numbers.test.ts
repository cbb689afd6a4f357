import { expect, test } from 'vitest';
import { oneStep, set } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const user = await (await startBridle()).account();

test.each(['approvals', 'credits/ledger', 'audit', 'conversations'])(
  '%s refuses a cursor that it never gave',
  async (list) => {
    const statusOf = async (cursor) => (await user.request('GET', `/api/${list}?cursor=${cursor}`)).status;
    const cursors = ['1.5', '99999999999999999999', '-1', 'x', '999999999999999', ''];
    expect(await Promise.all(cursors.map(statusOf))).toEqual([422, 422, 422, 422, 200, 200]);
  },
);

test('a revision or a version past 32 bits is one that does not exist', async () => {
  const flow = oneStep(set(1));
  const slug = await user.publish(flow);
  expect((await user.request('PUT', `/api/flows/${slug}/draft`, { flow, revision: 2 ** 40 })).status).toBe(409);
});
