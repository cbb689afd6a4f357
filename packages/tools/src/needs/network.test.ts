import { expect, test } from 'vitest';
import { serve } from '../testing/serve.ts';
import { network } from './network.ts';

test('a redirect is held to the allow list, although the tool does not ask for that', async () => {
  const { url, egress, requests } = await serve((_, response) => response.writeHead(302, { location: '/no' }).end());
  const call = {
    binding: { config: {}, allow: { hasUrl: ({ pathname }) => pathname !== '/no' } },
    step: { state: { key: 'step' } },
    values: { checkOrigin() {} },
  };
  const request = { method: 'GET', url: new URL(url), signal: new AbortController().signal };
  await expect(network(call, { egress }).egress.request(request)).rejects.toMatchObject({ code: 'not_allowed' });
  expect(requests).toHaveLength(1);
});
