import { expect } from 'vitest';
import { flowOf, respond } from './flows.ts';

/** Makes a field visible, and parks a run that reads it. The result checks that a later server has both. */
export async function showField(user) {
  await user.ok('PUT', '/api/customers/ann', { fields: { plan: 'Business' } });
  await user.ok('PUT', '/api/visible-fields/plan');
  const nodes = { ask: { kind: 'approval', config: { message: 'Go on?' } }, reply: respond('{{ customer.plan }}') };
  const { run } = await user.run(flowOf(nodes, 'start>ask ask:approved>reply'), {}, { 'bridle-customer': 'ann' });
  return async (later) => {
    expect((await later.ok('GET', '/api/visible-fields')).items).toEqual([{ name: 'plan' }]);
    await later.decide((await later.approvals(run))[0], 'approve');
    expect((await later.until(run, 'succeeded')).output).toBe('Business');
  };
}
