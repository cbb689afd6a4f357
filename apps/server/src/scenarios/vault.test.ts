import { expect, test } from 'vitest';
import { get, json, oneStep, set, startApi, startBridle, tool } from '../testing/index.ts';

const bridle = await startBridle();
const TOKEN = 'k7Qm2Zp9xW4vB8nR';

test.each(['Bearer', 'bearer', 'Token'])(
  'a secret stored as “%s …” is sent with one scheme, and masked',
  async (scheme) => {
    const user = await bridle.account();
    const api = await startApi((_request, response) => json(response, { seen: TOKEN }));
    await user.ok('PUT', '/api/secrets/SHOP', { value: `${scheme} ${TOKEN}`, origins: [api.url] });
    for (const authorization of [`${scheme.toUpperCase()} {{ secrets.SHOP }}`, '{{ secrets.SHOP }}']) {
      const { text } = await user.run(oneStep(tool('http_request', { url: api.url, headers: { authorization } })));
      expect(api.requests.at(-1).headers.authorization).toMatch(new RegExp(`^${scheme} ${TOKEN}$`, 'i'));
      expect(text).toContain('[redacted:secrets.SHOP]');
      expect(text).not.toContain(TOKEN);
    }
  },
);

test('readers of the vault are found in live flows, drafts, pinned versions and MCP servers', async () => {
  const user = await bridle.account();
  const api = await startApi();
  const paste = (token, more = {}) =>
    user.ok('POST', '/api/tools/shop/import', { curl: `curl ${api.url} -H 'X-Api-Key: ${token}'`, ...more });
  const secretOf = ({ parameters }) => parameters.find(({ secret }) => secret).secret;
  const secrets = [];
  for (const version of [1, 2]) {
    secrets.push(secretOf(await paste(`${TOKEN}${version}`)));
    await user.ok('PATCH', '/api/tools/shop', { description: 'Reads the shop.' });
    await user.ok('POST', '/api/tools/shop/review', {});
    await user.ok('POST', '/api/tools/shop/publish', {});
  }
  expect(secretOf(await paste(`${TOKEN}3`, { replaceSecrets: true }))).toBe(secrets[1]);
  await user.publish(oneStep(tool('shop', {}, { version: 1 })), 'pinned');
  await user.ok('PUT', '/api/secrets/KEY', { value: TOKEN, origins: [api.url] });
  await user.publish(oneStep(get(`${api.url}/?k={{ secrets['KEY'] }}&to={{ customer.email }}`)), 'direct');
  await user.ok('PUT', '/api/flows/direct', oneStep(set('secrets.OTHER')));
  await user.ok('PUT', '/api/mcp-servers/remote', { url: api.url, secret: 'KEY' });

  expect((await user.ok('GET', '/api/vault-readers')).items).toEqual([
    { kind: 'tool', name: 'shop', secrets: secrets.toReversed(), customerFields: [] },
    { kind: 'flow', name: 'direct', secrets: ['KEY'], customerFields: ['email'] },
    { kind: 'mcp-server', name: 'remote', secrets: ['KEY'], customerFields: [] },
  ]);
});
