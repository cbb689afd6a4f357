import { expect, test } from 'vitest';
import { anatomy } from './anatomy.ts';
import { argumentNames } from './argument-names.ts';
import { asSent, pasted, refill } from './testing/requests.ts';

const toolOf = (fields) => anatomy(pasted(fields)).tool;
const summary = (fields) =>
  toolOf(fields)
    .parameters.filter((each) => each.class !== 'fixed')
    .map((each) => `${each.in} ${each.class} ${each.field ?? each.argument}`);

test('names and classifies the parts of an order look-up', () => {
  const url = 'https://api.example.com/v2/customers/cus_48213/orders/ORD-20417?expand=items&currency=EUR';
  const headers = [
    { name: 'Authorization', value: 'Bearer abc123def' },
    { name: 'X-Shopper-Email', value: 'shopper@example.com' },
  ];
  expect(summary({ url, headers })).toEqual([
    'path customer id',
    'path ai order_id',
    'header secret Authorization',
    'header customer email',
  ]);
  expect(
    toolOf({ url })
      .parameters.filter((each) => each.unsure)
      .map((each) => each.name),
  ).toEqual(['expand', 'currency']);
});

test('different customer values never share a field, and equal ones do', () => {
  const body = '{"account_id":"a1","customer_id":"c1","email":"a@example.com","cc":"b@example.com","user":{"id":"c1"}}';
  expect(toolOf({ body }).parameters.flatMap((each) => each.field ?? [])).toEqual([
    'account_id',
    'id',
    'email',
    'cc',
    'id',
  ]);
});

test('a list is one parameter with the schema of its items', () => {
  expect(
    toolOf({ body: '{"items":[{"sku":"a","qty":2},{"sku":"b","qty":1,"price":3}]}' }).parameters.at(-1).schema,
  ).toEqual({
    type: 'array',
    items: {
      type: 'object',
      properties: { sku: { type: 'string' }, qty: { type: 'integer' }, price: { type: 'number' } },
      required: ['sku', 'qty'],
      additionalProperties: false,
    },
  });
});

test('only a count in a query becomes a number', () => {
  const { parameters } = toolOf({ url: 'https://api.example.com?zip=12345&limit=5' });
  expect(parameters.slice(1).map((each) => each.example)).toEqual(['12345', 5]);
});

test('placeholders have no example, and nothing goes to the vault', () => {
  const request = pasted({
    url: '{{baseUrl}}/users/:id/orders/{{orderId}}?key=YOUR_API_KEY',
    headers: [{ name: 'X-Thing', value: '%TOKEN%' }],
    body: '{"n": $n, "order": "{{orderId}}", "to": <CUSTOMER_EMAIL>, "text": "Hi {{name}}"}',
    variables: ['$n', '%TOKEN%'],
  });
  const imported = anatomy(request);
  expect(imported.secrets).toEqual({});
  expect(
    imported.tool.parameters
      .filter((each) => each.example === undefined)
      .map((each) => `${each.placeholder} ${each.class}`),
  ).toEqual([
    '{{baseUrl}} fixed',
    ':id customer',
    '{{orderId}} ai',
    'YOUR_API_KEY secret',
    '%TOKEN% secret',
    '$n ai',
    '<CUSTOMER_EMAIL> customer',
    '{{name}} ai',
  ]);
  expect(refill(imported)).toEqual(asSent(request));
});

test('a GraphQL query is a fixed read, with its variables apart', () => {
  const call = (query) => ({ body: JSON.stringify({ query, variables: { first: 5 } }) });
  expect(summary(call('query($first: Int) { a(first: $first) }'))).toEqual(['variable ai first']);
  expect(toolOf(call('query { a(b: "} mutation") }')).effect).toBe('read');
  expect(toolOf(call('fragment F on A { b } mutation { a { ...F } }')).effect).toBe('write');
  expect(toolOf(call('green tea')).effect).toBe('write');
});

test('a long list stays one parameter, and too many members are refused', () => {
  const many = Array.from({ length: 2000 }, (_, index) => [`k${index}`, index]);
  expect(summary({ body: JSON.stringify({ rows: many }) })).toEqual(['body ai rows']);
  expect(() => toolOf({ body: JSON.stringify(Object.fromEntries(many)) })).toThrow('more than 500 parts');
  expect(() => toolOf({ body: '['.repeat(9999) })).toThrow('levels deep');
});

test('argument names are valid and never repeat', () => {
  const next = argumentNames();
  expect(['pageSize', 'pageSize', 'page[size]', '備考', '2fa', '__proto__', 'größe'].map((name) => next(name))).toEqual(
    ['pageSize', 'pageSize_2', 'page_size', 'value', '_2fa', 'proto_value', 'gro_e'],
  );
});
