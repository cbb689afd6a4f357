import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { editDraft } from '../edit-draft.ts';
import { anatomy } from './anatomy.ts';
import { CustomerValues, isUniqueToCustomer } from './customer-values.ts';
import { findDecoded } from './decoded-text.ts';
import { publishChecks } from './publish-checks.ts';
import { asSent, pasted, refill } from './testing/requests.ts';

const alice = 'alice+shop@example.com';
const url = encodeURIComponent;
const base64 = (text, kind = 'base64') => Buffer.from(text).toString(kind);
const jwt = (claims) =>
  `${base64('{"alg":"HS256"}', 'base64url')}.${base64(JSON.stringify(claims), 'base64url')}.Zq7Lm2Xv9Rt4Kp8Wn3Yb6Hd5`;
const header = (name, value) => ({ headers: [{ name, value }] });
const query = (text) => ({ url: `https://api.example.com/orders?${text}` });
const theirs = ({ tool }) => tool.parameters.filter((each) => each.class === 'customer');

function exposed({ tool, secrets }) {
  const parameters = tool.parameters.map((each) => (each.id in secrets ? { ...each, secret: each.id } : each));
  const context = { reviewed: true, secrets: new Map(), secretValue: (id) => secrets[id], isPrivateHost: () => false };
  const check = publishChecks({ ...tool, parameters }, context).find(({ code }) => code === 'customer_exposed');
  expect(JSON.stringify(check)).not.toContain('alice');
  return check.ok ? [] : (check.parameters?.map((id) => parameters.find((each) => each.id === id).name) ?? 'the text');
}

test.each([
  ['in a URL', (email) => header('Referer', `https://shop.example.com/me?email=${url(email)}&tab=2`)],
  ['twice', (email) => header('X-Page', `/login?next=${url(`/me?email=${url(email)}`)}`)],
  ['between pluses', (email) => header('X-Page', `/find?q=orders+of+${url(email)}+today`)],
  ['in a nested URL', (email) => query(`redirect_uri=${url(`https://shop.example.com/?e=${url(email)}`)}`)],
  [
    'in a URL in JSON',
    (email) => ({ body: JSON.stringify({ return_url: `https://shop.example.com/?e=${url(email)}` }) }),
  ],
  ['in a cookie', (email) => header('Cookie', `last=page:/me%2f${url(email)}|2`)],
])('an email that is encoded %s is the customer’s, and another’s is encoded alike', (_, request) => {
  const imported = anatomy(pasted(request(alice)));
  expect(theirs(imported)).toMatchObject([{ field: 'email', example: alice }]);
  expect(refill(imported)).toEqual(asSent(pasted(request(alice))));
  const bob = 'bob+x@example.org';
  expect(refill(imported, { [theirs(imported)[0].id]: bob })).toEqual(asSent(pasted(request(bob))));
  expect(exposed(imported)).toEqual([]);
});

test.each([
  ['email', header('X-Note', 'to\\nalice\\u0040example.com')],
  ['email', header('X-Note', 'for alice&#64;example.com')],
  ['email', header('X-Note', 'for alice&commat;example&period;com')],
  ['id', header('X-Page', '/?next=%2Fcustomers%2F48213%2Forders')],
  ['email_base64', header('X-Context', base64('{"email":"alice@example.com","tier":"gold"}'))],
  ['email_base64', header('X-Page', `/me?u=${url(base64('alice@example.com'))}`)],
  ['id_base64', query(`node=${url(base64('gid://shopify/Customer/48213'))}`)],
])('case %# holds the customer’s %s, which is not sent for another', (field, request) => {
  const imported = anatomy(pasted(request));
  expect(theirs(imported)).toMatchObject([{ field, unsure: true }]);
  expect(refill(imported)).toEqual(asSent(pasted(request)));
  expect(JSON.stringify(refill(imported, { [theirs(imported)[0].id]: 'bob' }))).not.toMatch(
    /alice|48213|YWxp|eyJ|Z2lk/,
  );
});

test('a name that is the customer’s in one place is so in an encoded one too', () => {
  const imported = anatomy(pasted({ ...query('full_name=Ann+Berg'), ...header('X-Page', '/?who=ANN%20BERG') }));
  const changes = Object.fromEntries(theirs(imported).map(({ id }) => [id, 'Bo & Co']));
  expect(refill(imported, changes).headers).toEqual([{ name: 'X-Page', value: '/?who=Bo%20%26%20Co' }]);
});

test('a token of the pasted customer’s own is named, and stops publishing', () => {
  const request = (email) => ({
    ...query(`email=${url(alice)}`),
    ...header('Authorization', `Bearer ${jwt({ email })}`),
  });
  const own = anatomy(pasted(request(alice)));
  expect(own.notes).toEqual([expect.stringContaining('The secret in Authorization holds somebody’s email')]);
  expect(exposed(own)).toEqual(['Authorization']);
  expect(exposed(anatomy(pasted(request('staff@example.com'))))).toEqual([]);
  for (const login of [
    { basic: { user: alice, password: 'tiger-9' } },
    header('Authorization', `Basic ${base64(`${alice}:tiger-9`)}`),
  ])
    expect(exposed(anatomy(pasted({ ...query(`email=${url(alice)}`), ...login })))).toEqual([]);
});

test.each([
  [['X-Page'], { example: `/me?e=${url(url('carol@example.com'))}` }],
  [['X-Page'], { example: base64('{"email":"carol@example.com"}') }],
  [['X-Page'], { example: 'For ALICE+shop@example.com' }],
  [[], { example: 'help@example.com' }],
  [[], { example: 'x.alice+shop@example.com' }],
])('publishing stops at %j for the fixed %j', (expected, edit) => {
  const { tool } = anatomy(pasted({ ...query(`email=${url(alice)}`), ...header('X-Page', 'home') }));
  expect(exposed(editDraft(tool, { parameters: [{ id: tool.parameters.at(-1).id, ...edit }] }))).toEqual(expected);
});

test('publishing stops at a customer in the request’s own text, and not at what a reviewer chose to fix', () => {
  const imported = anatomy(pasted(header('X-Context', base64('{"email":"help@example.com"}'))));
  expect(exposed(editDraft(imported.tool, { parameters: [{ id: theirs(imported)[0].id, class: 'fixed' }] }))).toEqual(
    [],
  );
  imported.tool.request.headers.push({ name: 'Referer', value: [`/me?e=${url(alice)}`] });
  expect(exposed(imported)).toBe('the text');
});

test('a value is found under any three encodings, and is gone once its stretches are cut out', async () => {
  const everySign = (spell) => (text) => text.replace(/[^a-z\d]/gi, (sign) => spell(sign.charCodeAt(0)));
  const encodings = [
    url,
    (text) => new URLSearchParams({ q: text }).toString(),
    (text) => JSON.stringify({ text }),
    everySign((code) => `\\u${code.toString(16).padStart(4, '0')}`),
    everySign((code) => `&#${code};`),
    (text) => `/users/${base64(text)}`,
    (text) => jwt({ text }),
  ];
  const chains = fc.array(fc.constantFrom(...encodings), { maxLength: 3 });
  await fc.assert(
    fc.property(fc.constantFrom(alice, 'Zoë O’Neil', '+47 912 34 567', 'cus_48213'), chains, (value, chain) => {
      const values = new CustomerValues([['field', value]]);
      const find = (text) => findDecoded(text, (layer) => values.find(layer));
      const text = chain.reduce((inner, encode) => encode(inner), `for ${value}, today`);
      expect(find(text)).not.toEqual([]);
      expect(
        find(find(text).reduceRight((rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`, text)),
      ).toEqual([]);
    }),
    { seed: 14, numRuns: 600 },
  );
});

test.each([
  [true, { email: alice, phone: '+47 912 34 567', id: 'cus_48213', name: 'Ann Berg', iban: 'NO93 8601 1117 947' }],
  [true, { id: '48213001', address: '12 Mill Lane', mobile: '4791234567' }],
  [false, { plan: 'Business Plus', currency: 'EUR', since: '2024-06-20', balance: '1234567', id: '48213' }],
  [false, { tier: 'pro-2024', store_id: 'st_48213', plan_id: 'price_1A2b3C' }],
  [false, { id: '1000000', last_name: 'Search', dob: '20.06.1984', limit: '1200.50' }],
])('whether a value says who somebody is: %s for %j', (expected, fields) => {
  expect(Object.entries(fields).filter(([field, value]) => isUniqueToCustomer(field, value) !== expected)).toEqual([]);
});
