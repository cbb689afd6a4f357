import { expect, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';
import { serve } from '../../testing/serve.ts';

const key = 'BSA-test-key';

async function search(status, body) {
  const { url, egress, requests } = await serve((_, response) =>
    response.writeHead(status, { 'content-type': 'application/json', location: '/next' }).end(JSON.stringify(body)),
  );
  const context = { egress, searchSettings: async () => ({ key, url }) };
  const outcome = await callBuiltIn('web_search', { query: ' tea &\n cake' }, context).catch((error) => error.toJSON());
  expect(JSON.stringify(outcome)).not.toContain(key);
  expect(requests).toHaveLength(1);
  return { outcome, request: requests[0] };
}

test('gives five web links with plain text', async () => {
  const hit = { title: 'Vec<T> &amp; co', url: 'https://a.test/', description: 'It&#x27;s <strong>tea</strong>' };
  const results = [
    { ...hit, url: 'javascript:run()' },
    null,
    { url: 'http://b.test/', title: key },
    ...Array(6).fill(hit),
  ];
  const { outcome, request } = await search(200, { web: { results } });
  expect(Object.keys(outcome)).toEqual(['untrusted', 'results']);
  expect(outcome.results).toEqual([
    { title: '[redacted:search key]', url: 'http://b.test/', snippet: '' },
    ...Array(4).fill({ title: 'Vec<T> & co', url: 'https://a.test/', snippet: "It's tea" }),
  ]);
  expect([request.url, request.headers['x-subscription-token']]).toEqual([
    '/?q=tea%20%26%20cake&count=5&result_filter=web&text_decorations=false',
    key,
  ]);
});

test.each([
  [200, { type: 'search' }, { results: [], message: 'Nothing was found. Try other words.' }],
  [422, { error: { code: 'SUBSCRIPTION_TOKEN_INVALID', detail: key } }, { code: 'search_key_rejected' }],
  [422, { error: { code: 'VALIDATION', detail: key } }, { code: 'http_error', status: 422 }],
  [429, { error: { code: 'RATE_LIMITED' } }, { code: 'search_throttled' }],
  [302, {}, { code: 'search_failed' }],
  [200, key, { code: 'search_failed' }],
])('a reply of %i with %j is clear', async (status, body, expected) => {
  expect((await search(status, body)).outcome).toMatchObject(expected);
});

test.each([
  [' ', 'blank'],
  ['a '.repeat(51), '51 words'],
  ['a'.repeat(401), '400'],
  ['a '.repeat(50), 'until an admin sets'],
])('refusal %# comes beforehand', async (query, message) => {
  await expect(prepareBuiltIn('web_search', { query })).rejects.toThrow(message);
});
