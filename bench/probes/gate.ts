import { deepEqual } from 'node:assert/strict';
import { applyLoad } from '../load.ts';
import { median } from '../statistics.ts';
import { eachFlow, elapsedMs, numbers, type Probe } from './probe.ts';

const CALLS = 3000;

/** An API tool with a secret, a customer's value and a shape, called in a row, against the same request sent bare. */
export const gate: Probe = async ({ api, publish, standInUrl, product, account }) => {
  const url = `${standInUrl}/api/weather?city=Paris&customer_id=cus_48213771`;
  const curl = `curl '${url}' -H 'Authorization: Bearer Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm'`;
  await api('POST', '/api/tools/weather/import', { curl });
  await api('PATCH', '/api/tools/weather', { description: 'The weather in a city.', shape: { show: ['sky'] } });
  await api('POST', '/api/tools/weather/review', {});
  await api('POST', '/api/tools/weather/publish', {});
  await publish('calls', eachFlow({ kind: 'tool', config: { tool: 'weather', with: { city: 'Paris' } } }));

  async function throughBridle(): Promise<void> {
    const headers = {
      authorization: `Bearer ${account.key}`,
      'bridle-customer': 'cus_48213771',
      'content-type': 'application/json',
    };
    const reply = await fetch(`${product.url}/run/calls`, {
      method: 'POST',
      headers,
      body: JSON.stringify(numbers(CALLS)),
    });
    deepEqual(await reply.json(), { size: CALLS, last: { sky: 'sunny' } });
  }
  const bare = { url, headers: {}, input: {}, answer: { city: 'Paris', tempC: 21, sky: 'sunny' } };
  const added = [];
  for (const _round of numbers(5))
    added.push((await elapsedMs(throughBridle)) / CALLS - 1000 / (await applyLoad(bare, 1, 0.5)).perSecond);
  return [['Added to a call by the engine, the gate, egress and the journal, ms', median(added)]];
};
