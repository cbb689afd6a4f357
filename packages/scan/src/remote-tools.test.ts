import { expect, test } from 'vitest';
import { applyFix } from './finding.ts';
import { agent, chain, scan, start, tool } from './testing/scan-flows.ts';

const string = { type: 'string' };
const token = { id: 'token', in: 'header', name: 'Authorization', class: 'secret', secret: 'TOKEN', schema: string };
const changed = { removed: false, changes: ['Description: "a" → "b"'] };

/** A flow with the MCP tool `remote`, which takes these arguments. */
function withRemote(steps, schemas, { drift, secret, ...settings } = {}) {
  const open = Object.entries(schemas).map(([name, schema]) => ({
    ...{ id: name, in: 'argument', name, argument: name, class: 'ai' },
    ...{ schema, required: true, description: '' },
  }));
  const definition = {
    ...{ kind: 'mcp', url: 'https://mcp.example.com/mcp', remote: { name: 'remote' }, description: 'Does it.' },
    ...{ effect: 'read', approval: 'writes', parameters: secret ? [...open, token] : open, ...settings },
  };
  return chain(steps, { tools: { 'remote@1': { name: 'remote', version: 1, definition, drift } }, flows: {} });
}

const remote = (fixed = {}, more = {}) => tool('remote', fixed, { version: 1, ...more });
const asked = (more?) => ({ helper: agent({}, { remote: remote({}, more) }) });
const found = (flow) => scan(flow).map(({ category, severity }) => `${category} ${severity}`);

test.each([
  ['a search', withRemote(asked(), { query: string }, { secret: true }), []],
  ['an approved write', withRemote(asked(), { title: string }, { effect: 'write' }), []],
  [
    'a write with nobody asked',
    withRemote(asked({ approval: 'never' }), { title: string }, { effect: 'write' }),
    ['EXCESSIVE_AGENCY medium'],
  ],
  ['a model’s URL', withRemote(asked(), { pageUrl: string }), ['SSRF medium']],
  [
    'a model’s URL, whatever the allow list',
    withRemote(asked({ allow: ['mcp.example.com'] }), { url: string }),
    ['SSRF medium'],
  ],
  [
    'a model’s URL beside private data',
    withRemote(asked(), { link: { ...string, format: 'uri' } }, { secret: true }),
    ['DATA_EXFILTRATION high'],
  ],
  ['a URL from an enum', withRemote(asked(), { url: { enum: ['https://a.example'] } }, { secret: true }), []],
  ['a caller’s URL', withRemote({ step: remote({ url: '{{ input.url }}' }) }, { url: string }), ['SSRF medium']],
  ['a caller’s path', withRemote({ step: remote({ url: 'https://a.example/{{ input.id }}' }) }, { url: string }), []],
  [
    'a caller’s recipient',
    withRemote({ step: remote({ cc: '{{ input.to }}' }) }, { cc: string }, { effect: 'write' }),
    ['DATA_EXFILTRATION high'],
  ],
  [
    'an approved recipient',
    withRemote(asked(), { to: { ...string, format: 'email' } }, { effect: 'write' }),
    ['DATA_EXFILTRATION low'],
  ],
  ['a currency called to', withRemote(asked(), { to: string }, { effect: 'write' }), []],
  [
    'its reply in instructions',
    withRemote({ start: start({}), step: remote(), helper: agent({ instructions: '{{ step }}' }) }, {}),
    ['PROMPT_INJECTION medium'],
  ],
  ['a removed read', withRemote(asked(), {}, { drift: { removed: true, changes: [] } }), ['SUPPLY_CHAIN_SANDBOX high']],
  ['a changed read', withRemote(asked(), {}, { drift: changed }), ['SUPPLY_CHAIN_SANDBOX medium']],
  [
    'a changed write with nobody asked',
    withRemote({ step: remote() }, {}, { drift: changed, effect: 'write' }),
    ['SUPPLY_CHAIN_SANDBOX high'],
  ],
])('an MCP tool: %s', (_, flow, expected) => {
  expect(found(flow)).toEqual(expected);
});

test('the fix lowers a finding, and a further change on the server ends an acceptance', () => {
  const open = withRemote(asked(), { url: string }, { secret: true });
  expect(found({ ...open, flow: applyFix(open.flow, scan(open)[0].fix) })).toEqual(['DATA_EXFILTRATION low']);
  const fingerprint = (drift) => scan(withRemote(asked(), {}, { drift }))[0].fingerprint;
  expect(fingerprint(changed)).not.toBe(fingerprint({ ...changed, changes: ['Another'] }));
});
