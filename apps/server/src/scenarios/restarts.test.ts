import { limits } from '@bridle/flow';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { get, oneStep } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();

test('orderly restarts never count as crashes, however many find a run at the same step', {
  timeout: 90_000,
}, async () => {
  const user = await bridle.account();
  const restarts = limits.crashes + 1;
  const api = await startApi((_request, response) => api.requests.length > restarts && json(response, {}));
  const { run } = await user.run(oneStep(get(api.url)), {}, { prefer: 'respond-async' });
  for (let count = 1; count <= restarts; count++) {
    await eventually(() => expect(api.requests).toHaveLength(count));
    await bridle.restart();
  }
  expect((await user.until(run, 'succeeded')).credits).toBe(1);
});
