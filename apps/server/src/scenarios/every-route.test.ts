import { routes } from '@bridle/api';
import { expect, test } from 'vitest';
import { flowOf, oneStep, respond, set } from '../testing/flows.ts';
import { expiredKey, furnishedAccount } from '../testing/furnished-account.ts';
import { PASSWORD, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();

// Who may call what is said again here, so that opening a route takes two edits.
const PUBLIC = [
  'GET /healthz',
  'GET /api/openapi.json',
  'GET /api/session',
  'POST /api/setup',
  'POST /api/auth/sign-in/email',
  'POST /api/auth/sign-out',
  'POST /api/auth/read-link',
  'POST /api/auth/use-link',
  // These take a website's token, and no key: see website.test.ts.
  'POST /site/{flow}/messages',
  'GET /site/{flow}/messages/{id}',
  'OPTIONS /site/{flow}/messages',
  'OPTIONS /site/{flow}/messages/{id}',
  'POST /hooks/{token}',
];
/** These show a limited key its own flows alone: see openai.test.ts and mcp-server.test.ts. */
const WITHIN_OWN_FLOWS = ['GET /v1/models', 'POST /mcp'];
const FOR_LIMITED_KEYS = [
  ...WITHIN_OWN_FLOWS,
  'GET /v1/models/{id}',
  'POST /v1/chat/completions',
  'GET /api/flows/{slug}/openapi.json',
  'POST /run/{slug}',
  'POST /api/flows/{slug}/site-tokens',
  'GET /api/runs/{id}',
  'GET /api/runs/{id}/events',
];
const FOR_ADMINS = /\/api\/(accounts|invites|search-key)|\/sharing$|^(?!GET).*\/api\/(mail|retention)/;
/** Names are per account, so these make or check the caller's own. */
const BY_OWN_NAME = [
  'PUT /api/flows/{slug}',
  'PUT /api/flow-imports/{slug}',
  'PUT /api/tools/{name}',
  'POST /api/tools/{name}/check',
  'POST /api/tools/{name}/import',
  'PUT /api/mcp-servers/{name}',
  'PUT /api/customers/{id}',
  'GET /api/customers/{id}/tests',
  'PUT /api/visible-fields/{name}',
  'PUT /api/providers/{name}',
  'PUT /api/secrets/{name}',
];

/** A body for each route that an empty one does not fit. */
function bodiesFor({ ended, apiUrl, providerUrl }) {
  const flow = flowOf({ reply: respond(1, 200) }, 'start>reply');
  const python = { kind: 'python', source: 'def run() -> int:\n    """Gives one."""\n    return 1\n' };
  return {
    'POST /api/approvals/{id}': { decision: 'approve' },
    'POST /api/unsaved-work/seal': { account: 'another', key: 'key', text: 'text' },
    'POST /api/unsaved-work/unseal': { sealed: 'text' },
    'POST /api/flows': flow,
    'PUT /api/flows/{slug}': flow,
    'PUT /api/flows/{slug}/draft': { flow, revision: 2 },
    'PUT /api/flows/{slug}/approvers': { approvers: [] },
    'POST /api/flows/{slug}/site-tokens': { conversation: 'one' },
    'POST /api/flows/{slug}/rollback': { version: 1 },
    'POST /api/flows/{slug}/tests': { run: ended, name: 'Case' },
    'POST /api/flow-imports': flow,
    'PUT /api/flow-imports/{slug}': flow,
    'PUT /api/tools/{name}': python,
    'POST /api/tools/{name}/check': python,
    'POST /api/tools/{name}/import': { curl: `curl ${apiUrl}/` },
    'PUT /api/mcp-servers/{name}': { url: apiUrl },
    'POST /api/tools/{name}/rename': { to: 'http_request' },
    'PUT /api/tools/{name}/mcp': { offered: false },
    'POST /v1/chat/completions': { model: 'mine', messages: [{ role: 'user', content: 'Hi' }] },
    'POST /api/openapi-operations': { openapi: '{}' },
    'PUT /api/customers/{id}': { fields: {} },
    'PATCH /api/customers/{id}': { fields: {} },
    'POST /api/chat': { model: 'scripted/turns', messages: [{ role: 'user', text: 'Hi' }] },
    'PUT /api/chat/settings': { memory: false },
    'PUT /api/retention': { days: 30, gigabytes: 10, ledgerDays: 400 },
    'PUT /api/search-key': { key: 'a-key' },
    'POST /api/conversations/{id}/messages': { text: 'Hi' },
    'POST /api/accounts/{id}/grants': { credits: 1 },
    'PUT /api/providers/{name}': { kind: 'openai-compatible', baseUrl: providerUrl },
    'PUT /api/providers/{name}/sharing': { shared: true },
    'PUT /api/secrets/{name}': { value: 'another', origins: [apiUrl] },
    'PUT /api/mail': { url: apiUrl.replace('http', 'smtp'), from: 'a@example.com' },
    'POST /api/auth/change-password': { currentPassword: PASSWORD, newPassword: PASSWORD },
    'POST /api/invites': { email: 'new@example.com' },
    'POST /api/keys': { name: 'Key' },
  };
}

/** Every closed route of the OpenAPI document, as a request that its owner could really make. */
async function requestsOn(account) {
  const { paths } = await bridle.withKey(undefined).ok('GET', '/api/openapi.json');
  const names = Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(names).toHaveLength(Object.keys(routes).length);
  return names
    .filter((name) => !PUBLIC.includes(name))
    .map((name) => {
      const [method, template] = name.split(' ');
      const route = routes[name.replace(/\{(\w+)\}/g, ':$1')];
      const path = template.replace(/(?<=([^/]+)\/)\{\w+\}/g, (parameter, before) => {
        const thing = account.things[`${before}/${parameter}`];
        expect(thing, `Give furnishedAccount a ${before}/${parameter}, for ${name}`).toBeDefined();
        return thing;
      });
      const body = route.body && (bodiesFor(account)[name] ?? {});
      expect(route.body?.safeParse(body).error, `Give bodiesFor a body that fits ${name}`).toBeUndefined();
      return { name, method, path, body, route, namesAThing: path !== template || path === '/v1/chat/completions' };
    });
}

async function statusOf(user, { method, path, body }) {
  const response = await user.send(method, path, body);
  await response.body?.cancel();
  return response.status;
}

test('every route refuses no key, an expired key, a limited key, and other accounts, approvers too', {
  timeout: 120_000,
}, async () => {
  const account = await furnishedAccount(bridle);
  const { owner, things } = account;
  const requests = await requestsOn(account);
  const [member, admin] = [await bridle.account({ admin: false }), await bridle.account()];
  const approver = await bridle.account({ admin: false });
  await owner.ok('PUT', '/api/flows/mine/approvers', { approvers: [approver.email] });
  const flow = await owner.publish(oneStep(set(1)), 'mine-too');
  const limited = bridle.withKey((await owner.ok('POST', '/api/keys', { name: 'Site', flow })).key);
  const expired = bridle.withKey((await expiredKey(owner)).key);

  const readable = requests.filter(
    ({ name, method, route }) =>
      method === 'GET' && !route.streams && !/ \/api\/(audit|accounts|retention)$/.test(name),
  );
  const whatOwnerHas = () =>
    Array.fromAsync(readable, async ({ path }) => {
      const { text } = await owner.request('GET', path);
      return [path, text.replace(/"lastUsedAt":[^,}]+/g, '')];
    });
  const before = await whatOwnerHas();

  for (const request of requests) {
    const { name } = request;
    expect(await statusOf(bridle.withKey(undefined), request), name).toBe(401);
    expect(await statusOf(expired, request), name).toBe(401);
    // It is not told that there is such a flow or run.
    const isHidden = FOR_LIMITED_KEYS.includes(name);
    if (!WITHIN_OWN_FLOWS.includes(name)) expect(await statusOf(limited, request), name).toBe(isHidden ? 404 : 403);
    expect(request.route.takesLimitedKey === true, name).toBe(FOR_LIMITED_KEYS.includes(name));
    expect(request.route.permission === 'admin', name).toBe(FOR_ADMINS.test(name));
    if (FOR_ADMINS.test(name)) expect(await statusOf(member, request), name).toBe(403);
  }

  const anyOfTheirs = new RegExp(['mine', 'fake', ...Object.values(things).filter((id) => id.includes('_'))].join('|'));
  const filters = { flow: 'mine', run: things['runs/{id}'], key: things['keys/{id}'], customer: 'mine', q: 'mine' };
  const open = requests.filter(({ name }) => !FOR_ADMINS.test(name));
  for (const other of [member, approver, admin]) {
    for (const request of open.filter(({ name }) => !BY_OWN_NAME.includes(name))) {
      const { name, method, path, body, route } = request;
      if (other === approver && name.includes('/api/approvals')) continue;
      if (request.namesAThing) expect(await statusOf(other, request), name).toBe(404);
      else if (other !== admin || name !== 'GET /api/audit') {
        const queries = Object.entries(filters).filter(([filter]) => route.query?.shape[filter]);
        for (const query of ['', ...queries.map((pair) => `?${pair.join('=')}`)]) {
          const { status, text } = await other.request(method, path + query, body);
          if (!query || status !== 404) expect(text, name + query).not.toMatch(anyOfTheirs);
        }
      }
    }
    expect((await other.request('POST', '/api/keys', { name: 'Key', flows: ['mine'] })).status).toBe(404);
  }
  for (const request of open.filter(({ name }) => BY_OWN_NAME.includes(name)))
    expect(await statusOf(await bridle.account(), request), request.name).toBe(200);
  await member.publish(oneStep(set(1)), 'mine');
  expect((await member.request('POST', '/api/flows/mine/tests', { run: account.ended, name: 'Case' })).status).toBe(
    404,
  );
  expect(await whatOwnerHas()).toEqual(before);

  // Each 404 was a refusal only if the owner finds something there. A part is deleted before its whole.
  const lateness = ({ method, path }) => (method === 'DELETE' ? 100 - path.split('/').length : 0);
  for (const request of requests.filter(({ namesAThing }) => namesAThing).sort((a, b) => lateness(a) - lateness(b)))
    expect([401, 403, 404], request.name).not.toContain(await statusOf(owner, request));
});
