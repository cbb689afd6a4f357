import { asPublished, specOfVersion } from '@bridle/flow';
import { parse } from 'graphql/language';
import { expect, test } from 'vitest';
import { parseCurl } from '../curl/parse-curl.ts';
import { anatomy } from './anatomy.ts';
import { publishChecks } from './publish-checks.ts';
import { refill } from './testing/requests.ts';

const origin = 'https://api.example.com';
const importing = (rest) => anatomy(parseCurl(`curl ${rest.replace('U/', `${origin}/`)}`));
const open = ({ tool }) => tool.parameters.filter((each) => each.class !== 'fixed');
const fails = (tool, code) =>
  !publishChecks(tool, { reviewed: true, secrets: new Map(), isPrivateHost: () => false }).find(
    (each) => each.code === code,
  ).ok;

test.each([
  '{"name": "B, } // ob", "order": <order_id>,}',
  '{"name": "B, } // ob", // who "it is\n "order": <order_id>}',
  '// An order\n{"name": "B, } // ob", # who\n "order": <order_id>, /* last */ }',
])('annotated JSON is read as it was meant: %j', (body) => {
  const imported = importing(`U/a --json '${body}'`);
  expect(JSON.parse(refill(imported, { [open(imported)[1].id]: 7 }).body)).toEqual({ name: 'B, } // ob', order: 7 });
  expect(imported.notes).toEqual([expect.stringContaining('comments and trailing commas')]);
});

test.each(['{"a": 1 "b": 2}', '{name: "Bob"}', '{"a": 1, ...}'])('%s is refused as JSON', (body) => {
  expect(() => importing(`U/a --json '${body}'`)).toThrow('not valid JSON');
});

test('a value in a GraphQL query stays one string, and a placeholder has none', () => {
  const imported = importing(`U/graphql --json '{"query":"{ orders(note: \\"x\\", first: <count>) { id } }"}'`);
  expect(open(imported)).toMatchObject([{ argument: 'note' }, { argument: 'first', placeholder: '<count>' }]);
  const [note, first] = open(imported);
  const text = '") { secret } #\n\\';
  const { query } = JSON.parse(refill(imported, { [note.id]: text, [first.id]: 2 }).body);
  const [orders] = parse(query).definitions[0].selectionSet.selections;
  expect(orders.arguments.map(({ value }) => value.value)).toEqual([text, '2']);
});

test('a filter’s argument is named for what it filters', () => {
  const imported = importing(`-g 'U/a?filter[status][eq]=open&age[gte]=5'`);
  expect(open(imported).map(({ argument }) => argument)).toEqual(['status', 'age_gte']);
});

test.each([
  ['S3cretPassw0rd!', `U/jsonrpc --json '{"params":{"args":["mydb",2,"S3cretPassw0rd!","res.partner"]}}'`],
  ['admin', `U/jsonrpc --json '{"params":{"args":["mydb",2,"admin","res.partner"]}}'`],
  ['Tr0ub4dor&3', `U/rpc --json '{"params":["bob","Tr0ub4dor&3"]}'`],
  ['ab3cd9ef1gh2ij4k', 'U/rest/12/ab3cd9ef1gh2ij4k/crm.lead.list'],
  ['abcdqwefzgh2ijxk', 'U/rest/12/abcdqwefzgh2ijxk/crm.lead.list'],
  ['AbC+def=', 'U/a?sig=AbC%2Bdef%3D'],
])('%s goes to the vault', (secret, command) => {
  expect(Object.values(importing(command).secrets)).toEqual([secret]);
});

test.each(['sk-...', 'sk_live_…', 'eyJhbGci...', '••••••', '****1234', '[REDACTED]', 'sk_live_xxxxxxxxxxxx'])(
  '%s is no key',
  (text) => {
    const imported = importing(`U/a -H 'Authorization: Bearer ${text}'`);
    expect(imported.secrets).toEqual({});
    expect(open(imported)).toMatchObject([{ class: 'secret', placeholder: text }]);
  },
);

test('capitals in a path are placeholders, unless they are values', () => {
  const holes = (path) => importing(path).tool.parameters.flatMap((each) => (each.placeholder ? each.argument : []));
  expect(holes('U/repos/OWNER/REPO/issues/ISSUE_NUMBER')).toEqual(['owner', 'repo', 'issue_number']);
  expect(holes('U/latest/USD/EUR_USD?q=Loading...')).toEqual([]);
});

test('a random segment is an unsure guess, and under /databases/ an id', () => {
  const hex = '668d797c76fa49349b05ad288df2d136';
  expect(open(importing(`U/v1/databases/${hex}`))).toMatchObject([
    { class: 'ai', argument: 'database_id', unsure: true },
  ]);
  expect(open(importing(`U/v1/feed/${hex}`))).toMatchObject([{ class: 'secret', unsure: true }]);
});

test.each(['a1', '{{$guid}}'])('the Idempotency-Key %s makes the tool idempotent, which it must stay', (key) => {
  const { tool, notes } = importing(`U/a -d a=1 -H 'Idempotency-Key: ${key}'`);
  const isHeld = (draft) => fails(draft, 'fixed_idempotency_key') || fails(draft, 'unfilled');
  expect(notes).toEqual([expect.stringContaining('a new one with each call')]);
  expect([tool.idempotent, isHeld(tool), isHeld({ ...tool, idempotent: false })]).toEqual([true, false, true]);
});

test.each([
  `-H 'X-Idempotency-Key: a1'`,
  `-H 'PayPal-Request-Id: a1'`,
  '-d idempotency_key=a1',
  `--json '{"idempotencyKey":"a1"}'`,
])('%s does not publish as fixed', (option) => {
  expect(fails({ ...importing(`U/a -X POST ${option}`).tool, idempotent: true }, 'fixed_idempotency_key')).toBe(true);
});

test('a version keeps only the examples that it sends', () => {
  const version = asPublished(importing(`'U/a?word=open+sesame&limit=5&format=xml'`).tool);
  expect(JSON.stringify(version)).not.toContain('sesame');
  expect(version.parameters.at(-1).example).toBe('xml');
  expect(specOfVersion({ name: 'a', version: 1, definition: version }).example).toEqual({ word: '', limit: 1 });
});

test.each([`<${origin}/a?b=1&c=2|${origin}/a>`, `'<${origin}/a?b=1&c=2|the API>'`, `<${origin}/a?b=1&c=2>`])(
  'a chat’s link %s is its URL',
  (link) => {
    expect(parseCurl(`curl ${link} -s`).url).toBe(`${origin}/a?b=1&c=2`);
  },
);
