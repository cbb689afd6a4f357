import { compileTemplate } from '@bridle/flow';
import * as fc from 'fast-check';
import { simpleParser } from 'mailparser';
import { expect, test } from 'vitest';
import { parseMailboxes } from './addresses.ts';
import { compose } from './compose.ts';

const mailboxes = (template: string, values) =>
  parseMailboxes(compileTemplate(template, ['to'], 'address').fill({ values, now: 0 }));
const addresses = (template: string, values) => mailboxes(template, values).map(({ address }) => address);
const email = 'ann@a.test';
const pieces = [...'"\\,;:<>()[]@ \n\'.é名\uE000\uE001', '0', 'eve@c.test', '<eve@c.test>', 'Ann'];
const anyText = fc.string({ unit: fc.constantFrom(...pieces) });

test.each([
  'Berg, Ann',
  'Ann "Annie" Berg',
  'Ann Berg (Sales) [EXT]',
  "O’Neil; Dr. O'Neil: CFO \\ Acme",
  'Ann @ Acme',
  'eve@c.test',
  'Eve <eve@c.test>, Ann',
  '山田, 太郎',
  'محمد بن علي',
  '',
])('the name %j reaches the reader as it was given', async (name) => {
  for (const template of ['{{ name }} <{{ email }}>', '"{{ name }}" <{{ email }}>', '{{ email }} ({{ name }})']) {
    const to = mailboxes(template, { name, email });
    const message = compose({ from: to[0], to, subject: '', text: '' }).open();
    const mail = await simpleParser(message);
    expect([mail.to.value, mail.from.value]).toEqual(Array(2).fill([{ name, address: email }]));
  }
});

test.each([
  '{{ name }} <{{ email }}>, bo@b.test',
  '{{ name }}<{{ email }}>; {{ name }} {{ name }} <bo@b.test>',
  '"Dr. {{ name }}" <{{ email }}>, bo@b.test ({{ name }})',
  '{% if name %}{{ name }} {% endif %}<{{ email }}>, bo@b.test',
  '{% if name %}{{ email }}{% else %}Nobody <no@b.test>{% endif %}, {{ name }} (Sales) <bo@b.test>',
])('no name changes who gets %s', async (template) => {
  const property = fc.property(anyText, (name) => {
    expect(addresses(template, { name, email })).toEqual([email, 'bo@b.test']);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['Ann <{{ x }}>', (x) => [x.trim().replace(/@.*/, (domain) => domain.toLowerCase())]],
  ['help+{{ x }}@a.test', (x) => [`help+${x}@a.test`]],
  ['ann@{{ x }}.test', () => [expect.stringMatching(/^ann@.*\.test$/)]],
])('data in the address of %s stays in its place, or is refused', async (template, expected) => {
  const property = fc.property(anyText, (x) => {
    let found: string[];
    try {
      found = addresses(template, { x });
    } catch (error) {
      expect(error.message).toMatch(/address/);
      return;
    }
    expect(found).toEqual(expected(x));
  });
  await fc.assert(property, { seed: 1, numRuns: 300, examples: [['a b'], ['ann'], [' ann@a.test\n']] });
});

test('a name never stands in for an address that is missing, nor one value for two recipients', () => {
  expect(() => addresses('{{ name }} <{{ email }}>', { name: 'eve@c.test', email: '' })).toThrow('not a mail address');
  expect(() => addresses('{{ x }}, bo@b.test', { x: `${email}, eve@c.test` })).toThrow('not a mail address');
});

test('a name may be written last name first', () => {
  expect(mailboxes('{{ last }}, {{ first }} <{{ email }}>', { last: 'Berg (Jr)', first: 'Ann', email })).toEqual([
    { name: 'Berg (Jr), Ann', address: email },
  ]);
});

test('a loop may write a hundred recipients, and is stopped long before thousands', () => {
  const template = '{% for name in names %}{{ name }} <{{ email }}>, {% endfor %}';
  expect(addresses(template, { names: Array(100).fill('Berg, "Ann"'), email })).toHaveLength(100);
  expect(() => addresses(template, { names: Array(8000).fill('Ann'), email })).toThrow('list of addresses is too long');
});
