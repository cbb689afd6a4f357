import { describe, expect, test } from 'vitest';
import { applyFix, severities } from './index.ts';
import {
  agent,
  approval,
  call,
  chain,
  container,
  get,
  mail,
  object,
  python,
  respond,
  scan,
  set,
  start,
  tool,
} from './testing/scan-flows.ts';

const url = '{{ input.url }}';
const allow = { allow: ['api.example.com'] };
const always = { approval: 'always' };
const never = { approval: 'never' };
const text = { type: 'string' };
const api = 'https://api.example.com';
const crm = tool('http_request', { url: `${api}/me`, headers: { authorization: 'Bearer {{ secrets.CRM }}' } });
const browse = (more = {}) => tool('web_scrape', {}, more);
const post = (fixed, more = {}) => tool('http_request', { method: 'POST', ...fixed }, more);
const refund = (more, body = text) => post({ url: `${api}/refunds` }, { fill: { body }, ...more });
const told = (instructions, tools = {}) => agent({ instructions }, tools);
const header = (headers) => tool('http_request', { url: api, headers });
const each = (items, body, result = null) => container('each', { items, result }, body);
const pages = (more) =>
  container(
    'repeat',
    { initial: api, until: 'page.status > 0', result: '{{ page.body.next }}' },
    { page: get('{{ loop.previous }}', more) },
  );
const opens = (target) =>
  `from urllib.request import urlopen\ndef run(text: str):\n    return urlopen(${target}).read()`;
const given = { text: '{{ input.text }}' };
const referring = (Url) => ({
  kind: 'start',
  config: { input: { properties: { url: { $ref: '#/$defs/Url' } }, $defs: { Url } } },
});
const unbudgeted = (properties?) => start(properties, {});
// Joined here, so that no scanner of this repository takes it for a real one.
const key = ['sk', 'live', 'a1B2c3D4e5F6g7H8'].join('_');

/** What it is, the unsafe flow, its finding, the mended flow, and what is left of the finding there. */
// biome-ignore format: one pair a line
const pairs = {
  SSRF: [
    ['the customer’s id', { a: get('https://{{ customer.id }}/') }, 'high start a', { a: get('https://{{ customer.host }}/{{ customer.id }}') }],
    ['a host that is prepended', { a: get('{{ input.id | prepend: "https://" }}') }, 'high start a', { a: get(`{{ input.id | prepend: "${api}/" }}`) }],
    ['a list narrower than *.co.uk', { a: get(url, { allow: ['*.co.uk'] }) }, 'high start a', { a: get(url, { allow: ['*.example.co.uk'] }) }],
    ['a parameter with a fallback', { a: python(opens('text').replace('return', `text = "${api}/" # if empty\n    return`), given) }, 'high start a', { a: python(opens('own').replace('return', `own = "${api}/"\n    return`), given) }],
    ['an enum by reference', { start: referring(text), a: get(url) }, 'high start a', { start: referring({ enum: [api] }), a: get(url) }],
    ['an allow list', { a: get(url) }, 'high start a', { a: get(url, allow) }],
    ['a fixed host with a templated path', { a: get('https://{{ input.host }}/x') }, 'high start a', { a: get(`${api}/{{ input.id }}?q={{ input.q }}`) }],
    ['a slash after the host', { a: get(`${api}{{ input.path }}`) }, 'high start a', { a: get(`${api}/{{ input.path | path }}`) }],
    ['an enum', { start: start({ url: text }), a: get(url) }, 'high start a', { start: start({ url: { enum: [api] } }), a: get(url) }],
    ['a pattern that holds the host', { start: start({ url: { ...text, pattern: '^https://' } }), a: get(url) }, 'high start a', { start: start({ url: { ...text, pattern: '^https://api\\.example\\.com/' } }), a: get(url) }],
    ['an approval', { a: get(url, { approval: 'writes' }) }, 'high start a', { a: get(url, always) }, 'low'],
    ['an approval node', { a: get(url), ok: approval }, 'high start a', { ok: approval, a: get(url) }, 'low'],
    ['an approval after the model has chosen', { ok: approval, m: agent({ prompt: 'Go' }, { t: get(api) }), a: get('{{ m.text }}') }, 'high t m a', { m: agent({ prompt: 'Go' }, { t: get(api) }), ok: approval, a: get('{{ m.text }}') }, 'low'],
    ['a list narrower than *.com', { a: get(url, { allow: ['*.com'] }) }, 'high start a', { a: get(url, { allow: ['*.example.com'] }) }],
    ['an encoded subdomain', { a: get('https://{{ input.shop | raw }}.example.com/') }, 'high start a', { a: get('https://{{ input.shop }}.example.com/') }, 'low'],
    ['the other field of a set', { s: set({ to: url, api }), a: get('{{ s.to }}') }, 'high start s a', { s: set({ to: url, api }), a: get('{{ s.api }}') }],
    ['a URL built earlier', { s: set('https://{{ input.id }}'), a: get('{{ s }}') }, 'high start s a', { s: set(`${api}/{{ input.id }}`), a: get('{{ s }}') }],
    ['a table of hosts', { s: set({ eu: api }), a: get('{{ s[input.region] | default: input.url }}') }, 'high start a', { s: set({ eu: api }), a: get('{{ s[input.region] }}') }],
    ['a test in place of the text', { a: get(`{% if input.own %}${url}{% else %}${api}{% endif %}`) }, 'high start a', { a: get(`{% if input.eu %}${api}/{{ input.id }}{% else %}${api}{% endif %}`) }],
    ['an assigned name', { a: get('{% assign u = input.url %}{{ u | raw }}') }, 'high start a', { a: get(`{% assign u = input.id %}${api}/{{ u }}`) }],
    ['a captured name', { a: get('{% if input.x %}{% capture h %}{{ input.h }}{% endcapture %}{% endif %}https://{{ h }}/') }, 'high start a', { a: get('{% capture h %}example.com{% endcapture %}https://{{ h }}/') }],
    ['a group in parentheses', { a: get('{{ (input.url | strip) | default: "" }}') }, 'high start a', { a: get(`{{ "${api}/" | append: input.id }}`) }],
    ['the query of the request', { a: get('{{ request.query.u }}') }, 'high start a', { a: get(`${api}/{{ request.query.u }}`) }],
    ['a link in a reply', { r: get(api), a: get('{{ r.body.next }}') }, 'high r a', { r: get(api), a: get('{{ r.body.next }}', allow) }],
    ['parsed text', { p: tool('json_parse', given), a: get('{{ p.url }}') }, 'high start p a', { p: tool('json_parse', { text: '{}' }), a: get('{{ p.url }}') }],
    ['the items of a loop', { loop: each('{{ input.urls }}', { a: get('{{ loop.item }}') }) }, 'high start loop a', { loop: each([api], { a: get('{{ loop.item }}') }) }],
    ['the pass before', { loop: pages({}) }, 'high loop page', { loop: pages(allow) }],
    ['a called flow', { sub: call({ a: get(url) }, { url }) }, 'high start sub sub/start sub/a', { sub: call({ a: get(url) }, { url: api, note: url }) }],
    ['a called flow’s answer', { sub: call({ r: respond(url) }, { url }), a: get('{{ sub }}') }, 'high start sub a', { sub: call({ r: respond(api) }, { url }), a: get('{{ sub }}') }],
    ['a flow that a model calls', { m: agent({}, { sub: call({ a: get('{{ input.message }}') }, {}) }) }, 'high start m sub sub/start sub/a', { m: agent({}, { sub: call({ a: get('{{ input.message }}') }, { message: api }) }) }],
    ['a model that fills the URL', { m: agent({}, { a: tool('http_request') }) }, 'high start m a', { m: agent({}, { a: get(api, { fill: { 'params.q': text } }) }) }],
    ['a model with an enum of URLs', { m: agent({}, { a: tool('http_request', {}, { fill: { url: text } }) }) }, 'high start m a', { m: agent({}, { a: tool('http_request', {}, { fill: { url: { enum: [api] } } }) }) }],
    ['a model’s checked answer', { m: agent({ output: object({ u: text }) }), a: get('{{ m.data.u }}') }, 'high start m a', { m: agent({ output: object({ u: { enum: [api] } }) }), a: get('{{ m.data.u }}') }],
    ['memory', { m: agent({ prompt: 'Go', memory: true }), a: get('{{ m.text }}') }, 'high m a', { m: agent({ prompt: 'Go' }), a: get('{{ m.text }}') }],
    ['a plain page read', { m: agent({}, { crm, a: browse() }) }, 'high start m a', { m: agent({}, { a: browse() }) }, 'low'],
    ['Python with a list', { a: python(opens('text'), given) }, 'high start a', { a: python(opens('text'), given, allow) }],
    ['Python with a fixed host', { a: python(opens(`f"${api}{text}"`), given) }, 'high start a', { a: python(opens(`f"${api}/{text}"`), given) }],
  ],
  DATA_EXFILTRATION: [
    ['a recipient from the input', { a: mail('{{ input.to }}') }, 'medium start a', { a: mail('{{ customer.email }}') }],
    ['a list of recipients', { a: mail(['me@example.com', '{{ input.to }}']) }, 'high start a', { a: mail('{{ input.to }}', { allow: ['*@example.com'] }) }],
    ['a fixed domain', { a: mail('me@{{ input.domain }}') }, 'high start a', { a: mail('{{ input.name }}@example.com') }, 'low'],
    ['a model’s mail', { m: agent({}, { a: mail(undefined, never) }) }, 'high start m a', { m: agent({}, { a: mail(undefined) }) }, 'low'],
    ['private data and a way out', { m: agent({}, { crm, a: browse() }) }, 'high start m a', { m: agent({}, { crm, a: browse(allow) }) }],
    ['private data in the prompt', { crm, m: agent({ prompt: '{{ crm.body }}' }, { a: browse() }) }, 'high crm m a', { crm, m: agent({}, { a: browse() }) }],
    ['a way out through another agent', { m: agent({}, { crm, n: agent({ prompt: '' }, { a: browse() }) }) }, 'high start m n a', { m: agent({}, { crm, n: agent({ prompt: '' }, { a: browse(always) }) }) }, 'low'],
    ['private data through another agent', { m: agent({}, { a: browse(), n: agent({}, { crm }) }) }, 'high start m a', { m: agent({}, { a: browse() }), n: agent({}, { crm }) }],
    ['a step that posts a record', { crm, a: post({ url, body: '{{ crm.body }}' }) }, 'high start a', { crm, a: post({ url: api, body: '{{ crm.body }}' }) }],
  ],
  PROMPT_INJECTION: [
    ['a date', { m: told('{{ input.day }}') }, 'medium start m', { m: told('{{ input.day | date: "%Y" }}') }],
    ['the input', { m: told('Help {{ input.name }}.') }, 'medium start m', { m: told('Help.') }],
    ['an agent with private data', { m: told('Help {{ input.name }}.', { crm }) }, 'high start m', { m: told('Help.', { crm }) }],
    ['an agent that writes', { m: told('{{ input.rules }}', { a: refund(never) }) }, 'high start m', { m: told('{{ input.rules }}', { a: refund({}) }) }, 'medium'],
    ['a table’s rows', { p: tool('table_find', { table: 'notes' }), m: told('Know: {{ p.rows }}') }, 'high p m', { p: tool('table_find', { table: 'notes' }), m: told('Count: {{ p.rows | size }}') }],
    ['a page', { p: get(api), m: told('Know: {{ p.body }}') }, 'medium p m', { p: get(api), m: told('Status: {{ p.status }}') }],
    ['an enum', { m: told('Speak {{ input.language }}.') }, 'medium start m', { start: start({ language: { enum: ['French'] } }), m: told('Speak {{ input.language }}.') }],
    ['a pattern of one word', { start: start({ id: { ...text, pattern: '^ORD-.+$' } }), m: told('{{ input.id }}') }, 'medium start m', { start: start({ id: { ...text, pattern: '^ORD-\\d{5}$' } }), m: told('{{ input.id }}') }],
    ['a test', { m: told('{% if input.tone %}{{ input.tone }}{% endif %}') }, 'medium start m', { m: told('{% if input.tone == "dry" %}Be dry.{% endif %}') }],
    ['a count', { m: told('{{ input.items | join }}') }, 'medium start m', { m: told('{{ input.items | size }}') }],
    ['another agent’s words', { n: agent(), m: told('{{ n.text }}') }, 'medium start n m', { n: agent({ output: object({ n: { type: 'integer' } }) }), m: told('{{ n.data.n }}') }],
  ],
  EXCESSIVE_AGENCY: [
    ['a step that writes a model’s answer', { m: agent(), a: post({ url: `${api}/{{ m.text }}` }) }, 'medium start m a', { m: agent(), ok: approval, a: post({ url: `${api}/{{ m.text }}` }) }],
    ['a write', { m: agent({}, { a: refund(never) }) }, 'medium start m a', { m: agent({}, { a: refund({}) }) }],
    ['a table', { a: tool('table_save', { table: '{{ input.name }}', rows: [] }) }, 'high start a', { a: tool('table_save', { table: 'orders', rows: '{{ input.rows }}' }) }],
    ['a deletion', { a: tool('table_delete', { table: 'orders', where: '{{ input.where }}' }) }, 'high start a', { a: tool('table_delete', { table: 'orders', where: { id: '{{ input.id }}' } }) }],
    ['a search by POST', { m: agent({}, { a: refund(never) }) }, 'medium start m a', { m: agent({}, { a: refund({ ...never, effect: 'read' }) }) }],
    ['an enum', { m: agent({}, { a: refund(never) }) }, 'medium start m a', { m: agent({}, { a: refund(never, { enum: ['open'] }) }) }, 'low'],
    ['mail to anyone', { m: agent({}, { a: mail(undefined, never) }) }, 'high start m a', { m: agent({}, { a: mail(undefined, { ...never, allow: ['me@example.com'] }) }) }, 'medium'],
    ['an open method', { m: agent({}, { a: get(api, { ...never, fill: { method: text } }) }) }, 'medium start m a', { m: agent({}, { a: get(api, { ...never, fill: { method: { enum: ['GET'] } } }) }) }],
    ['a flow that writes', { m: agent({}, { sub: call({ a: post({ url: api }) }, {}) }) }, 'medium start m sub', { m: agent({}, { sub: call({ ok: approval, a: post({ url: api }) }, {}) }) }],
  ],
  SUPPLY_CHAIN_SANDBOX: [
    ['an open network', { a: python(opens('text'), { text: api }) }, 'medium a', { a: python(opens('text'), { text: api }, allow) }],
    ['a named host', { a: python(opens(`"${api}"`)) }, 'low a', { a: python(opens(`"${api}"`), {}, allow) }],
    ['a dynamic import', { a: python('def run(): return __import__("json")') }, 'medium a', { a: python('import re\ndef run(): return re.compile("eval(x)") # exec(y)') }],
    ['obfuscation', { a: python('def run(): exec(base64.b64decode("cGFzcw=="))') }, 'high a', { a: python('def run(): return base64.b64decode("cGFzcw==")') }],
    ['unpinned code', { a: python('def run(): pass', {}, { version: undefined }) }, 'low a', { a: python('def run(): pass') }],
  ],
  SECRET_EXPOSURE: [
    ['a header', { a: header({ Authorization: 'Bearer 9f8e7d6c5b4a39281706' }) }, 'high a', { a: header({ Authorization: 'Bearer {{ secrets.T }}', Accept: 'application/json' }) }],
    ['a query', { a: get(`${api}/?api_key=9f8e7d6c5b4a&q={{ input.q }}`) }, 'high a', { a: get(`${api}/?page_token=9f8e7d6c5b4a`) }],
    ['a password in a URL', { a: get('https://me:hunter22@example.com/') }, 'high a', { a: get('https://example.com:8443/@me') }],
    ['a prompt', { m: told(`Use ${key}.`) }, 'high m', { m: told('Never ask for a password: refuse politely.') }],
    ['a set', { s: set({ password: 'hunter2hunter2' }) }, 'high s', { s: set({ password: 'required', id: '3f2b8c1e-5d4a-4b6f-9a7e-1c2d3e4f5a6b' }) }],
    ['a literal in Liquid', { s: set('{% assign token = "9f8e7d6c5b4a" %}') }, 'high s', { s: set('{% assign token = input.step1.token %}') }],
    ['Python', { a: python('API_KEY = "9f8e7d6c5b4a"\ndef run(): pass') }, 'high a', { a: python('def run(text): token = text_2_value') }],
  ],
  UNBOUNDED_SPEND: [
    ['a budget for a loop', { start: unbudgeted(), loop: each('{{ input.ids }}', { a: get(api) }) }, 'medium start loop', { loop: each('{{ input.ids }}', { a: get(api) }) }],
    ['a short list', { start: unbudgeted(), loop: each('{{ input.ids }}', { a: get(api) }) }, 'medium start loop', { start: unbudgeted({ ids: { type: 'array', maxItems: 20 } }), loop: each('{{ input.ids }}', { a: get(api) }) }],
    ['a budget in the unit that is spent', { start: start(undefined, { budget: { run: { credits: 5 } } }), loop: each('{{ input.ids }}', { m: agent() }) }, 'medium start loop', { loop: each('{{ input.ids }}', { m: agent() }) }],
    ['a repeat', { start: unbudgeted(), loop: pages(allow) }, 'low loop', { loop: pages(allow) }],
    ['an endpoint with a model', { start: unbudgeted(), m: agent() }, 'low start', { m: agent() }],
  ],
};

describe.each(Object.entries(pairs))('%s', (category, rows) => {
  const found = (flow) => scan(flow).filter((finding) => finding.category === category);

  test.each(rows)('%s', (_name, unsafeSteps, expected, mendedSteps, left?) => {
    const unsafe = chain(unsafeSteps);
    const findings = found(unsafe);
    expect(findings.map(({ severity, nodes }) => [severity, ...nodes].join(' '))).toEqual([expected]);
    expect(found(chain(mendedSteps)).map(({ severity }) => severity)).toEqual(left ? [left] : []);

    const [{ fix, severity }] = findings;
    const afterFix = fix ? found({ ...unsafe, flow: applyFix(unsafe.flow, fix) }) : [];
    for (const rest of afterFix)
      expect(severities.indexOf(rest.severity)).toBeGreaterThan(severities.indexOf(severity));
  });
});
