import { hash } from 'node:crypto';
import { looksSecret } from '@bridle/flow/credentials';
import { expect, test } from 'vitest';
import { anatomy } from './anatomy.ts';
import { asSent, pasted, refill } from './testing/requests.ts';

const random = (seed, length, encoding = 'base64') =>
  hash('sha512', String(seed), encoding).replace(/\W/g, '').slice(0, length);
const [key, hex] = [random(1, 32), random(2, 40, 'hex')];
const id = '3f2b8c1e-9d4a-4e7b-a6c5-0b1d2e3f4a5b';
const jwt = `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${random(3, 43)}`;
const pem = `-----BEGIN PRIVATE KEY-----\n${random(4, 64)}\n-----END PRIVATE KEY-----`;
const at = (path, method = 'GET') => ({ url: `https://api.example.com${path}`, method });
const header = (name, value) => ({ headers: [{ name, value }] });
const json = (value) => ({ body: JSON.stringify(value) });

const hidden = [
  [key, at(`/a?k=${key}`)],
  [hex, at(`/a?x=${hex}`)],
  [key, at(`/a?${key}`)],
  [id, at(`/a?key=${id}`)],
  [hex, at(`/f.pdf?X-Amz-Expires=60&X-Amz-Signature=${hex}`)],
  [key, at(`/v6/${key}/latest/USD`)],
  [id, at(`/webhook/${id}`, 'POST')],
  [random(5, 24), at(`/services/T024BE7LD/B0G9QF9C6/${random(5, 24)}`, 'POST')],
  [random(6, 22), at(`/trigger/door/with/key/${random(6, 22)}`, 'POST')],
  [random(7, 35), at(`/bot123456789:${random(7, 35)}/sendMessage`)],
  [key, header('Referer', `https://app.example.com/x?tab=1&t=${key}`)],
  [key, header('Referer', `https://app.example.com/reset/${key}`)],
  ['hunter22', header('Referer', 'https://a.example.com/?next=https%3A%2F%2Fb.example.com%2F%3Fpassword%3Dhunter22')],
  ['hunter22', at('/a?next=https%3A%2F%2Fb.example.com%2F%3Fpassword%3Dhunter22')],
  [id, header('Ocp-Apim-Subscription-Key', id)],
  [id, header('X-Auth', id)],
  [id, header('X-Access', id)],
  [key, header('X-Auth-Id', key)],
  [id, header('Cookie', `_shop=${id}`)],
  [hex.slice(0, 24), at(`/v6/${hex.slice(0, 24)}/latest`)],
  ['b3kx9qa', at('/hooks/catch/123456/b3kx9qa/', 'POST')],
  [key, header('X-Shop', key)],
  [key, header('Authorization', key)],
  [key, header('Authorization', `OAuth oauth_consumer_key="a", oauth_token="${key}"`)],
  [key, header('Authorization', `Bearer <${key}>`)],
  ['k3j2h4g5f6', header('Cookie', 'PHPSESSID=k3j2h4g5f6')],
  [key, header('Cookie', `connect.sid=s%3A${key}.abc`)],
  [key, header('Cookie', `d=${key}`)],
  [key, header('Cookie', `session=1,${key}`)],
  [key, { basic: { user: key, password: 'X' } }],
  ['tiger', json({ userPassword: 'tiger' })],
  ['Pa$$w0rd{x}', json({ pwd: 'Pa$$w0rd{x}' })],
  [jwt, json({ note: `use ${jwt} please` })],
  [random(4, 64), json({ blob: pem })],
  [key, json({ id: `ghp_${key}` })],
  [key, json({ list: ['a', key] })],
  ['tiger', json({ settings: [{ name: 'password', value: 'tiger' }] })],
  ['tiger', json({ credentials: ['tiger'] })],
  ['s3cr3t', json({ dsn: 'postgres://app:s3cr3t@db/app' })],
  ['s3cr3t', json({ config: 'Server=db;Password=s3cr3t;' })],
  ['tiger', json({ query: 'mutation { login(user: "a", password: "tiger") { token } }' })],
  ['tiger', json({ query: 'query($p: String) { a(p: $p) }', variables: { password: 'tiger' } })],
  ['tiger', { body: 'payload=%7B%22apiKey%22%3A%22tiger%22%7D' }],
  ['tiger', { body: '{"a":1}\n{"password":"tiger"}\n' }],
  ['tiger', { body: "{'password': 'tiger'}" }],
  ['tiger', { body: 'user: a\npassword: tiger\n' }],
  ['tiger', { body: '<a><Login password="tiger"/></a>' }],
  ['tiger', { body: '<a><w:Password><![CDATA[tiger]]></w:Password></a>' }],
  [
    'tiger-77',
    { ...header('X-Api-Key', 'tiger-77'), ...at('/a/tiger-77?u=xtiger-77x'), ...json({ 'tiger-77': ['is tiger-77'] }) },
  ],
  ['tiger-77', { ...header('Authorization', `Basic ${btoa('a:tiger-77')}`), ...json({ note: 'tiger-77' }) }],
];

test.each(hidden)('case %# leaves no secret in the tool', (secret, fields) => {
  const imported = anatomy(pasted(fields));
  expect(JSON.stringify(imported.tool)).not.toContain(secret);
  expect(Object.values(imported.secrets).join()).toContain(secret);
  const plain = (request) =>
    decodeURIComponent(JSON.stringify(request).replaceAll('%22', "'")).replace(/<!\[CDATA\[|\]\]>/g, '');
  expect(plain(refill(imported))).toBe(plain(asSent(pasted(fields))));
});

test.each([
  at(`/orders/${id}`),
  at('/orders/ORD-2026-000481/lines/507f1f77bcf86cd799439011'),
  at('/payment_intents/pi_3MtwBwLkdIwHu7ix28a3tqPa'),
  at(`/repos/a/b/commits/${hex}`),
  at('/posts/how-to-brew-green-tea-in-2026'),
  at('/api/GetCustomerOrderHistoryV2'),
  at('/sessions/12'),
  at('/webhooks/12', 'POST'),
  at(`/a?pageToken=${key}&cursor=${key}&starting_after=${key}`),
  at('/a?since=2026-01-01T10:00:00.000Z&key=colour&sort_key=name&code=SUMMER2026&author=ann99smith'),
  at('/a?tracking=1Z999AA10123456784&ref=DE89370400440532013000&file=IMG_20260101_123456.jpg'),
  header('Idempotency-Key', key),
  header('If-None-Match', hex),
  header('User-Agent', 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0'),
  header('Cookie', '_ga=GA1.2.1234567890.1700000000; theme=dark'),
  json({ max_tokens: 5, token_type: 'bearer', has_password: true, keyword: 'tea4two22', passenger: 'Ann' }),
  json({ subject: 'Forgot password: please help', thing: id, model: 'meta-llama/Llama-3.1-70B-Instruct' }),
  json({ query: 'mutation($password: String!) { login(password: $password) { token } }' }),
])('ordinary case %# has no secret', (fields) => {
  expect(anatomy(pasted(fields)).secrets).toEqual({});
});

test.each([
  [24, 'base64'],
  [32, 'base64'],
  [64, 'base64'],
  [32, 'hex'],
])('nearly every random key of %i %s characters is seen under a neutral name', (length, encoding) => {
  const seen = Array.from({ length: 1000 }, (_, seed) => looksSecret('x', random(seed, length, encoding))).filter(
    Boolean,
  );
  expect(seen.length).toBeGreaterThanOrEqual(990);
});
