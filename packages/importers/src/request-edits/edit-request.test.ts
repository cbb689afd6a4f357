import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { anatomy } from '../anatomy/anatomy.ts';
import { refill } from '../anatomy/testing/requests.ts';
import { parseCurl } from '../curl/parse-curl.ts';
import { editDraft } from '../edit-draft.ts';
import { draftOperation } from '../openapi/import-operation.ts';

const HOST = 'https://api.example.com';
const paste = (rest) => anatomy(parseCurl(`curl ${rest.replace('HOST', HOST)}`));

function edited(before, { add, remove = [], rename = {} }) {
  const idOf = (name) => before.tool.parameters.find((parameter) => parameter.name === name).id;
  const parameters = Object.entries(rename).map(([from, name]) => ({ id: idOf(from), name }));
  const { tool, secrets } = editDraft(before.tool, { parameters, add, remove: remove.map(idOf) });
  return { tool, secrets: { ...before.secrets, ...secrets } };
}
const adding = (place, name, value) => ({ add: [{ in: place, name, value }] });
const json = (body) => `HOST/a -H 'Content-Type: application/json' -d '${body}'`;

test.each([
  ['HOST/a', adding('query', 'a b', 'c&d'), 'HOST/a?a%20b=c%26d'],
  ["'HOST/a?x=1&y=2'", { remove: ['x'], rename: { y: 'z&' } }, 'HOST/a?z%26=2'],
  ['HOST/a?x=1', { remove: ['x'] }, 'HOST/a'],
  ["HOST/a -H 'A: 1' -H 'B: 2'", { remove: ['A'], rename: { B: 'C' } }, "HOST/a -H 'C: 2'"],
  [
    "HOST/a -b 'a=1; b=2'",
    { remove: ['a'], rename: { b: 'c' }, ...adding('header', 'Cookie', 'd=4') },
    "HOST/a -b 'c=2; d=4'",
  ],
  ['HOST/a -u me:hunter2222', { remove: ['user', 'password'] }, 'HOST/a'],
  ["HOST/a -d 'x=1&y=2'", { remove: ['x'], ...adding('body', 'z', '3 4') }, "HOST/a -d 'y=2&z=3%204'"],
  ['HOST/a -F x=1 -F y=2', { remove: ['x'], rename: { y: 'w' }, ...adding('body', 'z', '3') }, 'HOST/a -F w=2 -F z=3'],
  ['HOST/a -X POST', adding('body', 'n', '12'), json('{"n":12}')],
  [json('{}'), adding('body', 'n', '007'), json('{"n":"007"}')],
  [
    json('{"a":{"b":1}}'),
    { rename: { 'a.b': 'a.c' }, ...adding('body', 'a.d.e', 'x') },
    json('{"a":{"c":1,"d":{"e":"x"}}}'),
  ],
  [json('{"a":{"b":1},"c":2}'), { remove: ['a.b'] }, json('{"c":2}')],
])('%s, edited by %j, sends what %s does', (before, edit, after) => {
  const [made, expected] = [edited(paste(before), edit), paste(after)];
  expect(refill(made)).toEqual(refill(expected));
  const names = ({ tool }) => tool.parameters.map(({ name }) => name).filter((name) => name !== 'Content-Type');
  expect(names(made).sort()).toEqual(names(expected).sort());
});

test.each([
  ['HOST/a', adding('body', 'x', '1'), 'A GET has no body'],
  ['HOST/a', adding('header', 'Host', 'b'), 'sets Host itself'],
  ['HOST/a', adding('header', 'X-A: 1', ''), 'no space or colon'],
  ['HOST/a', adding('header', 'X-A', '1\r\nX-B: 2'), 'line break'],
  ["HOST/a -H 'A: 1' -H 'B: 2'", { rename: { B: 'a' } }, 'has a already'],
  [json('{"a":1}'), adding('body', 'a.b', '1'), 'has a already'],
  [json('{"a":{"b":1}}'), { rename: { 'a.b': 'c.b' } }, 'Only the last part'],
  [json('[{"a":1}]'), adding('body', 'b', '1'), 'neither a JSON object'],
  ['HOST/orders/1234', { remove: ['order_id'] }, 'a piece of the address'],
])('%s, edited by %j, is refused with “%s”', (before, edit, cause) => {
  expect(() => edited(paste(before), edit)).toThrow(cause);
});

test('an operation’s lists, body and Accept header can be edited too', () => {
  const text = { type: 'string' };
  const content = { 'application/json': { schema: { type: 'object', properties: { name: text, note: text } } } };
  const parameters = [{ name: 'tag', in: 'query', schema: { type: 'array', items: text } }];
  const post = { parameters, requestBody: { required: true, content }, responses: { 200: { content } } };
  const imported = draftOperation({ openapi: '3.1.0', servers: [{ url: HOST }], paths: { '/a': { post } } }, 'POST /a');
  const add = [...adding('body', 'size', '2').add, ...adding('header', 'accept', 'text/csv').add];
  const made = edited(imported, { add, remove: ['note'], rename: { tag: 'label', name: 'title' } });
  const id = (name) => made.tool.parameters.find((parameter) => parameter.name === name).id;
  expect(refill(made, { [id('label')]: ['a', 'b'], [id('title')]: 'Rex' })).toMatchObject({
    url: `${HOST}/a?label=a&label=b`,
    headers: [{ name: 'Content-Type' }, { name: 'accept', value: 'text/csv' }],
    body: '{"title":"Rex","size":2}',
  });
});

test('any name and text stay inside their field, and removing it restores the request', async () => {
  const before = paste(`'HOST/a?kept=1' -H 'Content-Type: application/json' -d '{ "kept": 1 }'`);
  const name = fc.stringMatching(/^n[a-z "&=\\é%+:]{0,6}x$/);
  const value = fc.stringMatching(/^v[a-z "&=\\é+,]{0,8}$/);
  await fc.assert(
    fc.property(fc.constantFrom('query', 'body'), name, name, value, (place, first, second, text) => {
      const made = edited(edited(before, adding(place, first, text)), { rename: { [first]: second } });
      const { url, body } = refill(made);
      const sent = place === 'query' ? Object.fromEntries(new URL(url).searchParams) : JSON.parse(body);
      expect(sent).toEqual({ kept: place === 'query' ? '1' : 1, [second]: text });
      expect(refill(edited(made, { remove: [second] }))).toEqual(refill(before));
    }),
    { seed: 15, numRuns: 100 },
  );
});
