import { BridleError } from '@bridle/flow';
import * as fc from 'fast-check';
import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { anatomy } from './anatomy.ts';
import { asSent, pasted, refill } from './testing/requests.ts';

const options = { seed: 4, numRuns: 300 };
const pieces = [...'ab1 "\'\\/&=+%;,:?#<>{}[]$@.\né🍵', '..', '%2F', '%ff', '&amp;', ']]>', '{{x}}', 'null'];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((all) => all.join(''));
const space = fc.constantFrom('', ' ', '\n  ', '\t');
const key = fc
  .oneof(fc.constantFrom('id', 'name', 'email', 'items', 'limit', '__proto__'), text)
  .map((each) => JSON.stringify(each));
const padded = (inner) => fc.tuple(space, inner, space).map((all) => all.join(''));
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    fc
      .array(fc.tuple(padded(key), padded(tie('value'))), { maxLength: 4 })
      .map((all) => `{${all.map((pair) => pair.join(':'))}}`),
    fc.array(padded(tie('value')), { maxLength: 3 }).map((all) => `[${all}]`),
  ),
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      '1.50',
      '1e3',
      '-0',
      '9007199254740993',
      'true',
      'null',
      '"\\u00e9\\/"',
      '"ada@example.com"',
      '{{n}}',
      '{ }',
    ),
    text.map((each) => JSON.stringify(each)),
    tie('json'),
  ),
}));
const form = fc
  .array(fc.tuple(text, fc.oneof(text, text.map(encodeURIComponent), json.map(encodeURIComponent))))
  .map((pairs) => pairs.map((pair) => pair.join('=')).join('&'));
const xml = fc.tuple(text, text, text).map(([a, b, c]) => `<a b="${a}"> <c>${b}</c><![CDATA[${c}]]></a>`);

test('any request goes back together byte for byte', async () => {
  const requests = fc.record({
    url: fc.tuple(text, form).map(([path, query]) => `https://API.example.com:443/${path}?${query}`),
    headers: fc.array(
      fc.record({ name: fc.constantFrom('Cookie', 'X-Note', 'Referer'), value: fc.oneof(text, form) }),
      { maxLength: 2 },
    ),
    body: fc.oneof(padded(json), form, xml, text),
  });
  await fc.assert(
    fc.property(requests, (fields) => {
      expect(refill(anatomy(pasted(fields)))).toEqual(asSent(pasted(fields)));
    }),
    options,
  );
});

const pairs = (query) => Object.fromEntries(new URLSearchParams(query));
const formats = {
  url: [
    { url: 'https://api.example.com/orders/V0-1/lines/V1-1.json?a=v2-1&f=%7B%22b%22%3A%22v3-1%22%7D' },
    (sent) => {
      const { origin, pathname, search, hash } = new URL(sent.url);
      const { f, ...query } = pairs(search);
      return [
        origin,
        hash,
        pathname
          .replace(/\.json$/, '')
          .split('/')
          .map(decodeURIComponent),
        query,
        JSON.parse(f),
      ];
    },
  ],
  json: [
    { body: '{"a": "v0-1", "b": {"password": "v1-1", "c": "{\\"d\\":\\"v2-1\\"}"}}' },
    ({ body }) => JSON.parse(body, (name, value) => (name === 'c' ? JSON.parse(value) : value)),
  ],
  form: [{ body: 'a=v0-1&token=v1-1&b=v2-1' }, ({ body }) => pairs(body)],
  cookies: [
    { headers: [{ name: 'Cookie', value: 'a=v0-1; b=v1-1' }] },
    ({ headers }) => headers[0].value.split(/; */).map((pair) => /^(.*?)=(.*)$/s.exec(pair).slice(1)),
  ],
  basic: [
    { basic: { user: 'v0-1', password: 'v1-1' } },
    ({ headers }) => /^(.*?):(.*)$/s.exec(Buffer.from(headers[0].value.slice(6), 'base64').toString()).slice(1),
  ],
  xml: [
    { body: "<r><a b='v0-1'>v1-1</a><c><![CDATA[v2-1]]></c></r>" },
    ({ body }) => {
      const elements = [...new DOMParser().parseFromString(body, 'text/xml').documentElement.children];
      return elements.map((each) => [each.tagName, each.textContent, [...each.attributes].map(({ value }) => value)]);
    },
  ],
};

test.each(Object.entries(formats))('a value stays in its slot, or is refused: %s', async (_, [fields, parse]) => {
  const imported = anatomy(pasted(fields));
  const before = JSON.stringify(parse(refill(imported)));
  const marked = imported.tool.parameters
    .map(({ id, example }) => [id, imported.secrets[id] ?? example])
    .filter(([, marker]) => /^v\d-1$/i.test(marker));
  expect(marked).toHaveLength(before.match(/v\d-1/gi).length);
  await fc.assert(
    fc.property(fc.constantFrom(...marked), text, ([id, marker], value) => {
      let sent: unknown;
      try {
        sent = refill(imported, { [id]: value });
      } catch (error) {
        return void expect(error).toBeInstanceOf(BridleError);
      }
      expect(JSON.stringify(parse(sent))).toBe(before.replace(`"${marker}"`, () => JSON.stringify(value)));
    }),
    options,
  );
});

test('whatever is left out, the rest is well formed', async () => {
  const imported = anatomy(
    pasted({
      url: 'https://api.example.com?a=1&b=2',
      headers: [{ name: 'Cookie', value: 'c=1; d=2' }],
      body: '{ "e": 1 , "f": {"g": "x",\n"h": [1]}, "i": null }',
    }),
  );
  await fc.assert(
    fc.property(fc.subarray([...'abcdeghi']), (kept) => {
      const dropped = imported.tool.parameters.filter((each) => each.in !== 'host' && !kept.includes(each.argument));
      const sent = refill(imported, Object.fromEntries(dropped.map(({ id }) => [id, undefined])));
      const only = (all) => Object.entries(all).filter(([name]) => kept.includes(name));
      const joined = (all, join) =>
        only(all)
          .map((pair) => pair.join('='))
          .join(join) || undefined;
      expect(sent.url.split('?')[1]).toBe(joined({ a: 1, b: 2 }, '&'));
      expect(sent.headers[0]?.value).toBe(joined({ c: 1, d: 2 }, '; '));
      expect(JSON.parse(sent.body)).toEqual({
        ...Object.fromEntries(only({ e: 1, i: null })),
        f: Object.fromEntries(only({ g: 'x', h: [1] })),
      });
    }),
    options,
  );
});
