import { readdirSync, readFileSync } from 'node:fs';
import { builtInCatalog, flowFile, validateFlow } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyFix, scanFlow } from './index.ts';
import { agent, call, chain, get, mail, python, scan, set, start, tool } from './testing/scan-flows.ts';

const tolerantScan = (flow) => scanFlow(validateFlow(flow, { tools: builtInCatalog }), { tools: builtInCatalog });
const examples = new URL('../../../examples/', import.meta.url);
const fingerprints = (steps) => scan(chain(steps)).map(({ fingerprint }) => fingerprint);
const fixed = (steps) => {
  const built = chain(steps);
  return applyFix(built.flow, scan(built)[0].fix).nodes.at(-1).config;
};

test.each(readdirSync(examples))('the example %s has no finding', (name) => {
  expect(tolerantScan(flowFile.parse(JSON.parse(readFileSync(new URL(name, examples), 'utf8'))))).toEqual([]);
});

test('a fingerprint outlasts edits elsewhere, and ends when the node can do something else or new data reaches it', () => {
  const open = fingerprints({ a: get('{{ input.url }}') });
  expect(fingerprints({ s: set(1), a: get('{{ input.url }}', { timeout: 5 }), t: set(2) })).toEqual(open);
  expect(fingerprints({ a: tool('http_request', { url: '{{ input.url }}', method: 'DELETE' }) })).not.toEqual(open);

  const secret = (name) => get(`https://example.com/{{ secrets.${name} }}`);
  const tools = { one: secret('ONE'), out: tool('web_scrape') };
  const [, leak] = fingerprints({ m: agent({}, tools) });
  expect(fingerprints({ m: agent({ instructions: 'Be brief.' }, tools) })).toContain(leak);
  expect(fingerprints({ m: agent({}, { ...tools, two: secret('TWO') }) })).not.toContain(leak);

  const code = (source) => fingerprints({ a: python(`def run(): exec(bytes.fromhex("${source}"))`) });
  expect(code('00')).not.toEqual(code('01'));
});

test('a package may use the network, until its node says where', () => {
  const source = 'import bs4\ndef run(): pass';
  expect(scan(chain({ a: python(source) }))).toMatchObject([{ explanation: expect.stringContaining('imports bs4') }]);
  expect(scan(chain({ a: python(source, {}, fixed({ a: python(source) })) }))).toEqual([]);
});

test('a fix keeps what the author meant', () => {
  expect(fixed({ a: get('https://api.example.com{{ input.path }}') }).allow).toEqual(['api.example.com']);
  expect(fixed({ a: mail('{{ input.name }}@example.com') }).allow).toEqual(['*@example.com']);
  expect(fixed({ a: get('{{ input.url }}') }).approval).toBe('always');
  expect(fixed({ a: get('https://example.com/?token=9f8e7d6c5b4a') }).with.url).toBe(
    'https://example.com/?token={{ secrets.A_URL }}',
  );
  const listed = tool('http_request', { url: 'https://example.com', body: [{ api_key: '9f8e7d6c5b4a' }] });
  expect(fixed({ a: listed }).with.body).toEqual([{ api_key: '{{ secrets.A_API_KEY }}' }]);
  expect(fixed({ m: agent({ instructions: 'Greet {{ input.name }} in run {{ run.id }}.' }) })).toMatchObject({
    instructions: 'Greet (see <input_name> in the message) in run {{ run.id }}.',
    prompt: '{{ input.message }}\n\n<input_name>\n{{ input.name }}\n</input_name>',
  });
});

test.each([
  ['https://example.com/?token=9f8e%2B7d6c5b4a%3D', {}, '9f8e+7d6c5b4a=', 'https://example.com'],
  ['http://example.com:81', { Authorization: 'Bearer 9f8e%2B7d6c5b4a' }, '9f8e%2B7d6c5b4a', 'http://example.com:81'],
  ['https://example.com{{ run.id }}', { Authorization: 'Bearer 9f8e7d6c5b4a' }, '9f8e7d6c5b4a', undefined],
])('the fix for a credential sent to %s hands over its value, and reads the secret', (url, headers, value, origin) => {
  const built = chain({ a: tool('http_request', { url, headers }) });
  const { fix } = scan(built).find(({ category }) => category === 'SECRET_EXPOSURE');
  expect([fix.moves.values(), fix.moves.origin]).toEqual([[value], origin]);
  const mended = JSON.stringify(applyFix(built.flow, fix, ['SHOP']));
  expect(mended).toMatch(/(token=|Bearer ){{ secrets.SHOP }}"/);
  expect(mended).not.toContain('9f8e');
});

test.each([
  ['application/json', '{"id": "7", "client_secret": "9f8e7d6c5b4a"}', '9f8e7d6c5b4a'],
  ['application/x-www-form-urlencoded', 'id=7&client_secret=9f8e7d6c5b4a%3D', '9f8e7d6c5b4a='],
])('a text body in %s becomes an object, where a secret may stand', (type, body, value) => {
  const request = { method: 'POST', url: 'https://example.com', headers: { 'Content-Type': type }, body };
  const steps = { a: tool('http_request', request) };
  expect(scan(chain(steps))[0].fix.moves.values()).toEqual([value]);
  expect(fixed(steps).with.body).toEqual({ id: '7', client_secret: '{{ secrets.A_BODY }}' });
});

test('no finding quotes a credential', () => {
  const findings = scan(chain({ a: get('https://example.com/?token=9f8e7d6c5b4a') }));
  expect([findings.length, JSON.stringify(findings).includes('9f8e7d6c5b4a')]).toEqual([1, false]);
});

test('text is followed along the longest flow, and through flows that each call the next many times', () => {
  const copies = Array.from({ length: 1998 }, (_, n) => [
    `s${n}`,
    set(n ? `{{ s${n - 1} | strip }}` : '{{ input.url }}'),
  ]);
  const [{ nodes }] = scan(chain({ ...Object.fromEntries(copies), a: get('{{ s1997 }}') }));
  expect([nodes[0], nodes.at(-1), nodes.length]).toEqual(['start', 'a', 51]);

  const nested = Array.from({ length: 1997 }).reduce(
    (inner, _, n) => agent({}, { [`m${n}`]: inner }),
    agent({}, { a: tool('http_request') }),
  );
  expect(scan(chain({ m: nested }))).toMatchObject([{ category: 'SSRF', severity: 'high' }]);

  const flows = { f0: chain({ a: get('{{ input.url }}') }).flow };
  for (let depth = 1; depth <= 8; depth++) {
    const node = { kind: 'flow', config: { flow: `f${depth - 1}`, input: '{{ input }}' } };
    flows[`f${depth}`] = chain(Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`c${n}`, node]))).flow;
  }
  expect(scan({ flow: flows.f8, flows })).toHaveLength(20);
  expect(scan({ flow: flows.f1, flows: { f0: flows.f1 } })).toEqual([]);
});

test('a half-made flow is scanned without a fault', async () => {
  const id = fc.constantFrom('a', 'b', 'c', 'start');
  const whole = [start(), agent(), get('{{ a.body }}'), mail('{{ b }'), set('{{ c[a] }}'), call({}, '{{ input }}')];
  const kind = fc.constantFrom('start', 'agent', 'tool', 'set', 'each', 'repeat', 'flow', 'approval', 'constructor');
  const field = fc.constantFrom('input', 'output', 'with', 'items', 'budget', 'allow', 'instructions', 'fill');
  const broken = fc.record({ kind, config: fc.dictionary(field, fc.jsonValue({ maxDepth: 2 })) });
  const node = fc
    .tuple(id, fc.option(id, { nil: undefined, freq: 2 }), fc.oneof(fc.constantFrom(...whole), broken))
    .map(([name, parent, { kind, config }]) => ({ id: name, parent, kind, config }));
  const edge = fc.record({ from: id, to: id, port: fc.constantFrom(undefined, 'tools', 'approved') });
  const flow = fc.record({ nodes: fc.array(node), edges: fc.array(edge, { maxLength: 4 }) });
  await fc.assert(
    fc.property(flow, (file) => tolerantScan(file).every(({ nodes }) => nodes.length > 0)),
    { seed: 7, numRuns: 500 },
  );
});

test('code hands on what it is given, adds nothing, and is searched for credentials', () => {
  const categories = (source, given) =>
    scan(chain({ c: { kind: 'code', config: { source, with: given } }, a: get('{{ c.url }}') })).map(
      ({ category }) => category,
    );
  const direct = scan(chain({ a: get('{{ input.url }}') })).map(({ category }) => category);
  expect(categories('return { url }', { url: '{{ input.url }}' })).toEqual(direct);
  expect(categories('const token = sha256(url); // {{ input.url }}', { url: 'https://example.com' })).toEqual([]);
  expect(categories('const options = { apiKey: "9f8e7d6c5b4a3f2e" }', {})).toEqual(['SECRET_EXPOSURE']);
});
