import { expect, test } from 'vitest';
import { agent, budget, call, chain, container, get, scan, start, tool } from './testing/scan-flows.ts';

const thanks = (changes = {}, more = {}) =>
  tool('send_email', { to: '{{ input.email }}', subject: 'Thanks', text: 'We got it.', ...changes }, more);
const oneAddress = start({ email: { type: 'string', format: 'email' } });
const behind = (trigger, limit = {}, email = { type: 'string', format: 'email' }) => ({
  start: start({ email }, { budget: limit, triggers: [{ kind: 'webhook', id: 'in', enabled: true, ...trigger }] }),
  a: thanks(),
});
const page = get('https://api.example.com/');

test.each([
  ['one bare address', 'low', { start: oneAddress, a: thanks() }],
  ['a field that may hold names or a list', 'medium', { a: thanks() }],
  ['a format with no type', 'medium', { start: start({ email: { format: 'email' } }), a: thanks() }],
  ['a signed webhook', 'low', behind({ signature: 'stripe' })],
  ['a webhook that is off', 'low', behind({ enabled: false })],
  ['an unsigned webhook', 'high', behind({})],
  ['a website', 'high', behind({ kind: 'website' })],
  ['an unsigned webhook and a budget for each run', 'high', behind({}, { run: { credits: 1 } })],
  ['an unsigned webhook and a daily budget', 'medium', behind({}, budget)],
  ['those, and a field that may hold a list', 'high', behind({}, budget, { type: 'string' })],
  ['the caller’s text', 'high', { start: oneAddress, a: thanks({ subject: 'Re: {{ input.topic }}' }) }],
  ['the caller’s name', 'high', { a: thanks({ to: '{{ input.name }} <{{ input.email }}>' }) }],
  ['a model’s text', 'high', { m: agent({ prompt: 'Greet.' }), a: thanks({ html: '{{ m.text }}' }) }],
  ['a customer’s field', 'high', { a: thanks({ text: '{{ customer.phone }}' }) }],
  [
    'a customer’s field beside the address',
    'high',
    { a: thanks({ to: '{{ input.email | prepend: customer.phone }}' }) },
  ],
  ['text that a reply chooses', 'high', { page, a: thanks({ text: '{% if page.body.vip %}Yes{% endif %}' }) }],
  ['an address from a reply', 'high', { page, a: thanks({ to: '{{ page.body.email }}' }) }],
  ['an address from a model', 'high', { m: agent(), a: thanks({ to: '{{ m.text }}' }) }],
  ['an agent’s tool', 'high', { m: agent({}, { a: thanks({}, { approval: 'never' }) }) }],
  ['a loop', 'high', { loop: container('each', { items: '{{ input.ids }}', result: '{{ a }}' }, { a: thanks() }) }],
  ['a called flow', 'high', { page, inner: call({ a: thanks() }, { email: '{{ page.body.email }}' }) }],
])('a mail to an address in the input, with %s, is %s', (_name, severity, steps) => {
  const found = scan(chain(steps)).filter(({ category }) => category === 'DATA_EXFILTRATION');
  expect(found.map((finding) => finding.severity)).toEqual([severity]);
});
