import { limits } from '@bridle/flow';
import * as fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { flowOf, get, oneAgent, oneStep, respond, set, tool } from '../testing/flows.ts';
import { emptyAccount, onPostgres, startApi, startBridle } from '../testing/harness.ts';
import { pick, startMcpServer, text } from '../testing/mcp-servers.ts';
import { callTo, reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
const guarded = await startBridle({ BRIDLE_ALLOW_HOSTS: '' });
let user: Awaited<ReturnType<typeof emptyAccount>>;
beforeEach(async () => {
  user = await emptyAccount(bridle);
});

const put = (name, value, more = {}) => user.request('PUT', `/api/variables/${name}`, { value, ...more });
const store = (name, value) => user.ok('PUT', `/api/variables/${name}`, { value });
const answering = (value) => flowOf({ reply: respond(value) }, 'start>reply');
const uses = async () => (await user.ok('GET', '/api/variable-uses')).items;
const TOKEN = 'tok_9fJ2kLq8Zx7Vb3Nm5Rt1';

describe('templates', () => {
  test('read a variable in a value, a condition, a prompt and a sub-flow, and the next run has a change', async () => {
    await store('TEAM', 'Billing');
    await store('LIMIT', 100);
    await store('TONES', { a: 'dry' });
    await user.publish(answering('{{ vars.TONES[input.key] }}'), 'inner');
    const nodes = {
      check: { kind: 'branch', config: { cases: [{ port: 'high', when: 'input.total > vars.LIMIT' }] } },
      inner: callTo('inner', { key: 'a' }),
      reply: respond(['{{ vars.TEAM }}', '{{ vars.LIMIT }}', '{{ inner }}']),
    };
    const slug = await user.publish(flowOf(nodes, 'start>check check:high>inner inner>reply'));
    expect((await user.call(slug, { total: 150 })).body).toEqual(['Billing', 100, 'dry']);
    await store('TONES', { a: 'warm' });
    expect((await user.call(slug, { total: 150 })).body).toEqual(['Billing', 100, 'warm']);
    await store('LIMIT', 200);
    const { run } = await user.call(slug, { total: 150 });
    expect((await user.step(run, 'reply')).status).toBe('skipped');

    const asked = await user.run(oneAgent({ prompt: 'For {{ vars.TEAM }}', script: [{ text: '{{ vars.TEAM }}' }] }));
    expect(asked.body.text).toBe('Billing');
  });

  test('any text comes back as it was stored, and stays inside its place in a URL', async () => {
    const api = await startApi();
    await store('BASE', `${api.url}/v1/\n`);
    await store('Q', '');
    const nodes = { step: get('{{ vars.BASE }}/find?q={{ vars.Q }}&last=1'), reply: respond('{{ vars.Q }}!') };
    const slug = await user.publish(flowOf(nodes, 'start>step step>reply'));
    const pieces = fc.constantFrom('{{ run.id }}', '{% if', '&last=2', '#', '/../', '"', '\n', '\0', 'é', '😀', '%2F');
    const property = fc.asyncProperty(fc.array(pieces, { maxLength: 4 }), async (parts) => {
      const value = parts.join('');
      await store('Q', value);
      expect((await user.call(slug)).body).toBe(`${value}!`);
      const url = new URL(api.requests.at(-1).url, api.url);
      expect([url.pathname, ...url.searchParams]).toEqual(['/v1/find', ['q', value], ['last', '1']]);
    });
    await fc.assert(property, { seed: 34, numRuns: 15 });
  });

  test('a node called vars is read as before, beside a flow that reads variables', async () => {
    await store('NAME', 'variable');
    const own = flowOf({ vars: set({ NAME: 'node' }), reply: respond('{{ vars.NAME }}') }, 'start>vars vars>reply');
    await user.publish(own, 'own');
    const skipping = {
      check: { kind: 'branch', config: { cases: [{ port: 'yes', when: 'false' }] } },
      vars: set({ NAME: 'node' }),
      reply: respond('{{ vars.NAME | default: "skipped" }}'),
    };
    await user.publish(flowOf(skipping, 'start>check check:yes>vars vars>reply check:else>reply'), 'skipping');
    const nodes = {
      a: callTo('own', {}),
      b: callTo('skipping', {}),
      reply: respond('{{ a }} {{ b }} {{ vars.NAME }}'),
    };
    expect((await user.run(flowOf(nodes, 'start>a a>b b>reply'), {})).body).toBe('node skipped variable');
    expect((await uses())[0].usedBy).toHaveLength(1);

    // A node's value is anybody's data, so it cannot begin a URL.
    const fetching = flowOf({ vars: set('{{ input }}'), step: get('{{ vars.base }}/x') }, 'start>vars vars>step');
    const { problems } = (await user.request('PUT', '/api/flows/fetching', fetching)).body;
    expect(problems).toContainEqual(expect.objectContaining({ code: 'invalid_template', node: 'step' }));
  });

  test.each([
    ['{{ vars.GONE }}', 'There is no variable "GONE"'],
    ['{{ vars.constructor }}', 'There is no variable "constructor"'],
    ['{{ vars.GONE | default: 1 }}', 'There is no variable "GONE"'],
    ['{{ vars }}', 'Name one variable'],
    ['{{ vars[input.name] }}', 'Name one variable'],
  ])('%s can be neither published nor tested', async (template, detail) => {
    const { revision } = await user.ok('PUT', '/api/flows/draft', answering(1));
    await user.ok('PUT', '/api/flows/draft/draft', { flow: answering(template), revision });
    for (const action of ['publish', 'test']) {
      const { status, body } = await user.request('POST', `/api/flows/draft/${action}`, {});
      expect([status, body.detail]).toEqual([422, expect.stringContaining(detail)]);
    }
  });
});

describe('a run', () => {
  test('keeps its values through a wait and a restart, as does its replay; a retry takes the present ones', async () => {
    await store('WORD', 'old');
    await store('UNUSED', 1);
    const nodes = {
      ask: { kind: 'approval', config: { message: 'Say {{ vars.WORD }}?' } },
      reply: respond('{{ vars.WORD }}'),
    };
    const slug = await user.publish(flowOf(nodes, 'start>ask ask:approved>reply'));
    const { run } = await user.call(slug);
    await store('WORD', 'new');
    await bridle.restart();
    await user.decide((await user.approvals(run))[0], 'approve');
    expect((await user.until(run, 'succeeded')).output).toBe('old');
    expect((await user.ok('GET', `/api/runs/${run}/dependencies`)).variables).toEqual({ WORD: 'old' });
    const replay = await user.ok('POST', `/api/runs/${run}/replay`, {});
    expect((await user.until(replay.id, 'succeeded')).output).toBe('old');

    const failed = await user.run(oneStep(set('{{ vars.WORD | plus: 1 }}')));
    await store('WORD', 1);
    const retry = await user.ok('POST', `/api/runs/${failed.run}/retry`);
    expect((await user.until(retry.id, 'succeeded')).output).toBe(2);
  });

  test('that uses none freezes none', async () => {
    await store('WORD', 'old');
    const { run } = await user.run(answering('No vars here'));
    expect(await user.ok('GET', `/api/runs/${run}/dependencies`)).toEqual({ tools: {}, flows: {} });
  });

  test('that is a test case passes after its origin has moved, once its secret may go there', async () => {
    const [first, second] = [await startApi(), await startApi()];
    await store('BASE', first.url);
    await user.ok('PUT', '/api/secrets/KEY', { value: TOKEN, origins: [first.url] });
    const fixed = { url: '{{ vars.BASE }}/a', headers: { authorization: '{{ secrets.KEY }}' } };
    const slug = await user.publish(oneStep(tool('http_request', fixed)));
    await user.ok('POST', `/api/flows/${slug}/tests`, { run: (await user.call(slug)).run, name: 'Case' });
    await store('BASE', second.url);
    expect((await user.call(slug)).text).toContain('secret_origin');
    await user.ok('PUT', '/api/secrets/KEY', { value: TOKEN, origins: [second.url] });
    await user.ok('POST', `/api/flows/${slug}/publish`, {});
    expect([first.requests.length, second.requests.length]).toEqual([1, 0]);
  });
});

describe('an origin', () => {
  async function publishShop(curl, edit = {}) {
    await reviewTool(user, 'shop', { curl }, edit);
    await user.ok('POST', '/api/tools/shop/publish', {});
  }

  test('of an API tool follows its variable, and its secret does not', async () => {
    const [first, second] = [await startApi(), await startApi()];
    await store('SHOP', `${first.url}/`);
    await publishShop(`curl '{{vars.SHOP}}/orders' -H 'Authorization: Bearer ${TOKEN}'`);
    const slug = await user.publish(oneStep(tool('shop', {})));
    expect((await user.call(slug)).status).toBe(200);
    expect(first.requests).toMatchObject([{ url: '/orders', headers: { authorization: `Bearer ${TOKEN}` } }]);

    await store('SHOP', second.url);
    await user.ok('PATCH', '/api/tools/shop', { description: 'An edit binds nothing anew.' });
    expect((await user.call(slug)).text).toContain('secret_origin');
    expect((await user.ok('POST', '/api/tools/shop/test', { arguments: {} })).error.code).toBe('secret_origin');
    expect(second.requests).toEqual([]);
    const [{ refusedSecrets, usedBy }] = await uses();
    expect(usedBy).toEqual([{ kind: 'tool', name: 'shop', live: true }]);

    await user.ok('PUT', `/api/secrets/${refusedSecrets[0]}`, { value: 'another-token', origins: [second.url] });
    expect((await user.call(slug)).status).toBe(200);
    expect(second.requests).toMatchObject([{ headers: { authorization: 'Bearer another-token' } }]);
  });

  test('is set in the studio, must be an origin, and is what an allow list sees', async () => {
    const [first, second] = [await startApi(), await startApi()];
    await reviewTool(
      user,
      'shop',
      { curl: `curl ${first.url}/orders` },
      { parameters: [{ id: 'p1', example: '{{ vars.SHOP }}' }] },
    );
    const publish = () => user.request('POST', '/api/tools/shop/publish', {});
    expect((await publish()).body.detail).toContain('There is no variable "SHOP"');
    await store('SHOP', `${first.url}/v1`);
    expect((await publish()).body.detail).toContain('must be an origin');
    await store('SHOP', first.url);
    expect((await publish()).status).toBeLessThan(300);
    const slug = await user.publish(oneStep(tool('shop', {}, { allow: [new URL(first.url).host] })), 'orders');
    expect((await user.call(slug)).status).toBe(200);

    for (const value of [`${second.url}/v1`, `${second.url}?a`, 'shop.example', 'file:///', 7])
      expect((await put('SHOP', value)).body.detail).toMatch(/must be an origin.*the tool "shop"/);
    await store('SHOP', second.url);
    expect((await user.call(slug)).text).toContain('not_allowed');
    expect(second.requests).toEqual([]);
    const refused = await user.request('DELETE', '/api/variables/SHOP');
    expect(refused.body.detail).toContain('the live flow "orders" and the tool "shop"');
  });

  test('is the only fixed value that can be a variable', async () => {
    const parameters = [{ id: 'p2', example: '{{ vars.PATH }}' }];
    await reviewTool(user, 'shop', { curl: 'curl https://shop.example/orders' }, { parameters });
    expect((await user.request('POST', '/api/tools/shop/publish', {})).body.detail).toContain('sent as it is typed');
  });

  test('is judged by the address guard', async () => {
    const api = await startApi();
    user = await emptyAccount(guarded);
    await store('SHOP', api.url);
    await publishShop("curl '{{ vars.SHOP }}/orders'");
    for (const node of [tool('shop', {}), get('{{ vars.SHOP }}/orders')])
      expect((await user.run(oneStep(node))).text).toContain('BRIDLE_ALLOW_HOSTS');
    expect(api.requests).toEqual([]);
  });

  test('of an MCP server follows its variable, its token does not, and its tools are compared anew', async () => {
    const offering = (word) => ({ who: { run: () => text(word), description: `Says ${word}` } });
    const [first, second] = [
      await startMcpServer(offering('one'), TOKEN),
      await startMcpServer(offering('two'), TOKEN),
    ];
    const add = () => user.request('PUT', '/api/mcp-servers/remote', { url: '{{vars.CRM}}/mcp', token: TOKEN });
    expect((await add()).body.detail).toContain('There is no variable "CRM"');
    await store('CRM', first.origin);
    const { url, secret } = (await add()).body;
    expect(url).toBe('{{ vars.CRM }}/mcp');
    await pick(user, 'who');
    const slug = await user.publish(oneStep(tool('who', {})));
    expect((await user.call(slug)).body).toBe('one');

    await store('CRM', second.origin);
    expect((await user.call(slug)).text).toContain('secret_origin');
    expect((await user.ok('GET', '/api/mcp-servers/remote')).error).toContain('may go only to');
    expect(second.methods).toEqual([]);

    await store('CRM', first.origin);
    await user.ok('PUT', `/api/secrets/${secret}`, { value: TOKEN, origins: [first.origin, second.origin] });
    await store('CRM', second.origin);
    expect((await user.ok('GET', '/api/mcp-servers/remote')).picked[0].drift).toBeDefined();
    expect((await user.call(slug)).body).toBe('two');
    expect((await user.request('DELETE', '/api/variables/CRM')).body.detail).toContain('the MCP server "remote"');
  });
});

describe('a change', () => {
  test.runIf(onPostgres)('reaches another process before it is answered', async () => {
    const elsewhere = (await bridle.addServer()).as(user);
    await store('WORD', 'old');
    const slug = await user.publish(answering('{{ vars.WORD }}'));
    expect((await elsewhere.call(slug)).body).toBe('old');
    await store('WORD', 'new');
    expect((await elsewhere.call(slug)).body).toBe('new');
  });

  test('that lets a caller choose the host is held by the scan, also through a sub-flow', async () => {
    await store('BASE', 'https://shop.example/orders/');
    await user.ok('PUT', '/api/flows/inner', oneStep(get('{{ vars.BASE }}{{ input.id }}')));
    await user.ok('POST', '/api/flows/inner/publish', {});
    await user.ok('PUT', '/api/flows/outer', oneStep(callTo('inner', '{{ input }}')));
    await user.ok('POST', '/api/flows/outer/publish', {});

    const { body } = await put('BASE', 'https://shop.example');
    expect([body.code, ...new Set(body.findings.map(({ flow }) => flow))]).toEqual(['findings', 'inner', 'outer']);
    expect((await user.ok('GET', '/api/variables')).items[0].value).toBe('https://shop.example/orders/');
    expect((await put('BASE', 'https://shop.example', { acceptFindings: 'Ours alone' })).status).toBe(200);
  });

  test('takes the permission to publish, and is audited by the person’s name', async () => {
    const editor = await bridle.member(user, user.workspace, 'editor');
    await editor.ok('PUT', '/api/variables/A', { value: 'one' });
    await user.ok('PATCH', `/api/workspaces/${user.workspace}`, { onlyOwnersPublish: true });
    expect((await editor.request('PUT', '/api/variables/A', { value: 'two' })).status).toBe(403);
    expect((await editor.request('DELETE', '/api/variables/A')).status).toBe(403);
    await store('A', 'two');
    await store('A', 'two');
    await user.ok('DELETE', '/api/variables/A');
    const { items } = await user.ok('GET', `/api/audit?topic=variable&q=${editor.email}`);
    expect(items).toMatchObject([{ action: 'variable.set', target: 'A', detail: '"one"' }]);
    expect((await user.ok('GET', '/api/audit?topic=variable&limit=3')).items.map(({ detail }) => detail)).toEqual([
      null,
      '"one" → "two"',
      '"one"',
    ]);
  });

  test('cannot delete what a live flow reads, and a version that reads what is gone cannot come back', async () => {
    await store('A', 1);
    await store('AB', 2);
    await user.publish(answering('{{ vars["A"] }}'), 'inner');
    await user.publish(oneStep(callTo('inner', {})), 'outer');
    await user.publish(answering('{{ vars.AB }} vars.A'), 'other');
    const { status, body } = await user.request('DELETE', '/api/variables/A');
    expect([status, body.code, body.flows]).toEqual([409, 'variable_in_use', ['inner', 'outer']]);

    await user.publish(answering(1), 'inner');
    await user.ok('PUT', '/api/flows/inner', answering('{{ vars.A }}'));
    await user.ok('DELETE', '/api/variables/A');
    expect((await uses())[0]).toMatchObject({ name: 'A', usedBy: [{ name: 'inner', live: false }] });
    expect((await user.request('POST', '/api/flows/inner/rollback', { version: 1 })).body.detail).toContain(
      'no variable "A"',
    );
    expect((await user.request('DELETE', '/api/variables/A')).status).toBe(404);
  });

  test('reaches the callers of each of many flows', async () => {
    await store('A', 1);
    const readers = [...'abcdefgh'];
    for (const slug of readers) await user.publish(answering('{{ vars.A }}'), slug);
    await user.publish(oneStep(callTo('h', {})), 'outer');
    await user.publish(oneStep(callTo('outer', {})), 'outermost');
    expect((await user.request('DELETE', '/api/variables/A')).body.flows).toEqual([...readers, 'outer', 'outermost']);
  });

  test('is refused past a limit, or for what is no variable', async () => {
    const refusals = [
      ['1st', 1, 'starts with a letter'],
      ['__proto__', 1, 'starts with a letter'],
      ['A'.repeat(65), 1, 'up to 64'],
      ['A', null, 'cannot be null'],
      ['A', undefined, 'value'],
      ['A', 'x'.repeat(limits.variableCharacters + 1), `at most ${limits.variableCharacters}`],
      ['A', { key: `ghp_${'a1B2c3'.repeat(6)}` }, 'store it as a secret'],
      ['A', 'https://bo:hunter2@shop.example', 'store it as a secret'],
    ];
    for (const [name, value, detail] of refusals) expect((await put(name, value)).body.detail).toContain(detail);
    await store('A', 'x'.repeat(limits.variableCharacters));
    expect((await put('A', 1, { isNew: true })).status).toBe(409);

    const row = { owner: user.workspace, value: '1', updated_by: '', updated_at: 0 };
    const rows = Array.from({ length: limits.variables - 1 }, (_, index) => ({ ...row, name: `V${index}` }));
    await bridle.withDatabase((database) => database.insertInto('variables').values(rows).execute());
    expect((await put('MORE', 1)).body.detail).toContain(`at most ${limits.variables} variables`);
    await store('A', 1);
  });
});
