import { readFileSync } from 'node:fs';
import { limits, serverLimits } from '@bridle/flow';
import { sandboxLimits } from '@bridle/sandbox';
import { expect, test } from 'vitest';
import { agent, flowOf, get, oneStep, respond, set, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';

const user = await (await startBridle()).account();

const units = { Ki: 1024, Mi: 2 ** 20, Gi: 2 ** 30, minute: 60, minutes: 60, hour: 3600, hours: 3600, days: 86_400 };

test('docs/limits.md lists every limit, at its value', () => {
  const page = readFileSync(new URL('../../../../docs/limits.md', import.meta.url), 'utf8');
  const documented = [...page.matchAll(/^\| (`.*?`) \| (.*?) \|/gm)].flatMap(([, names, values]) =>
    names.split(', ').map((name, index) => {
      const [number, unit] = values.split('; ')[index].split(' ');
      return [name.slice(1, -1), Number(number.replaceAll(',', '')) * (unit ? units[unit] : 1)];
    }),
  );
  const ofSandbox = Object.entries(sandboxLimits).map(([name, value]) => [`sandbox.${name}`, value]);
  expect(Object.fromEntries(documented)).toEqual({ ...limits, ...serverLimits, ...Object.fromEntries(ofSandbox) });
});

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nodes = (count, make) => Object.fromEntries(times(count, (index) => [`n${index}`, make(index)]));
const each = (items, more = {}) => ({ kind: 'each', config: { items, result: 1 }, ...more });
const echo = oneStep(set('{{ input }}'));

/** The first refusal on the way from saving a flow to its run's end. */
async function attempt(flow, input = {}, headers = {}) {
  const saved = await user.request('PUT', '/api/flows/limited', flow);
  if (saved.status >= 400) return saved;
  const published = await user.request('POST', '/api/flows/limited/publish', { acceptFindings: 'A test of limits' });
  return published.status >= 400 ? published : user.call('limited', input, headers);
}

const oneTooMany = {
  jsonDepth: (n) => attempt(echo, '['.repeat(n) + ']'.repeat(n)),
  headerCharacters: (n) => attempt(echo, {}, { 'bridle-customer': 'x'.repeat(n) }),
  customerFields: (n) => user.request('PUT', '/api/customers/wide', { fields: nodes(n, () => 'x') }),
  nodes: (n) => attempt(flowOf(nodes(n, set), '')),
  edges: (n) => attempt(flowOf({ reply: respond(1) }, 'start>reply '.repeat(n))),
  containerDepth: (n) =>
    attempt(
      flowOf(
        nodes(n + 1, (index) => each([1], index ? { parent: `n${index - 1}` } : {})),
        'start>n0',
      ),
    ),
  templateCharacters: (n) => attempt(oneStep(set('{{ input }}'.padEnd(n, 'x')))),
  templateMilliseconds: () =>
    attempt(
      oneStep(set('{% for a in input %}{% for b in input %}{% assign c = b %}{% endfor %}{% endfor %}')),
      times(100_000, () => 0),
    ),
  longestApprovalSeconds: (timeout) => attempt(oneStep({ kind: 'approval', config: { message: 'Go?', timeout } })),
  recipients: (n) =>
    attempt(
      oneStep(tool('send_email', { to: times(n, (index) => `p${index}@example.com`), subject: 'Hi', text: 'Hi' })),
    ),
  downloadBytes: (n) => attempt(oneStep(tool('create_download', { name: 'a.txt', content: 'x'.repeat(n) }))),
  modelSteps: (n) => attempt(oneStep(agent({ maxSteps: n }))),
  attempts: (n) => attempt(oneStep(tool('date_time', {}, { retry: { attempts: n, seconds: 0 } }))),
  runsPerMinute: (n) => attempt(flowOf({ start: { kind: 'start', config: { rate: n } } }, '')),
  passes: (n) =>
    attempt(
      flowOf({ loop: each('{{ input }}'), one: { ...set(1), parent: 'loop' } }, 'start>loop'),
      times(n, () => 0),
    ),
  valueCharacters: () => attempt(oneStep(set(times(9, () => '{{ input }}'))), ['x'.repeat(limits.valueCharacters / 8)]),
  delaySeconds: (n) => attempt(oneStep(tool('delay', { seconds: n }))),
  textPieces: (n) =>
    attempt(oneStep(tool('text_split', { text: '{{ input.text }}', separator: ',' })), { text: 'a,'.repeat(n) }),
  async redirects() {
    const api = await startApi(({ url }, response) => response.writeHead(302, { location: `${url}x` }).end());
    return attempt(oneStep(get(`${api.url}/x`)));
  },
  pythonSourceCharacters: (n) => user.request('PUT', '/api/tools/long', { kind: 'python', source: '#'.repeat(n) }),
  pythonSeconds: (n) => user.request('PUT', '/api/tools/slow', { kind: 'python', source: 'def run(): 1', timeout: n }),
};

test.each(Object.keys(oneTooMany))('past %s, the refusal gives the limit', async (name) => {
  const { status, body } = await oneTooMany[name](limits[name] + 1);
  expect(status).toBeGreaterThanOrEqual(400);
  expect(body.detail.replaceAll(',', '')).toMatch(new RegExp(`\\b${limits[name]}\\b`));
});
