import { expect, test } from 'vitest';
import { editDraft } from '../edit-draft.ts';
import { anatomy } from './anatomy.ts';
import { asSent, pasted, refill } from './testing/requests.ts';

const at = (path) => ({ url: `https://api.example.com${path}` });
const json = (value) => ({ body: JSON.stringify(value) });
const graphql = (query) => json({ query });
const header = (name, value) => ({ headers: [{ name, value }] });
const theirs = ({ tool }) => tool.parameters.filter((each) => each.class === 'customer');

test.each([
  ['id', 'cus_123', graphql('query { customer(id: "cus_123") { email orders { id } } }')],
  ['id', 55, graphql('{ orders(where: {customer_id: {_eq: 55}}, status: OPEN) { id } }')],
  ['id', 55, graphql('query($userId: Int = 55) { orders(of: $userId) { id } }')],
  ['id', '55', graphql('mutation { updateCustomer(input: {id: "55"}) { id } }')],
  ['id', '55', graphql('{ users_by_pk(id: """55""") { id } }')],
  ['id', 'gid://shopify/Customer/55', graphql('{ node(id: "gid://shopify/Customer/55") { id } }')],
  ['id', '55', graphql('{ orders(query: "customer_id:55 status:open") { id } }')],
  ['id', 'cus_123', graphql('{ customer(id: "cus_123") { email }')],
  ['id', 55, at(`/graphql?query=${encodeURIComponent('{ user(id: 55) { name } }')}`)],
  ['id', '55', at('/a?filter[customer_id][eq]=55')],
  ['id', '55', at('/a?user_id__in=55')],
  ['id', '5', at('/a?customer.id=5')],
  ['id', '9', at('/a?uid=9')],
  ['id', 'ALFKI', at("/Orders?$filter=CustomerID%20eq%20'ALFKI'")],
  ['id', 'ALFKI', at("/Customers('ALFKI')/Orders")],
  ['id', 55, json({ filters: [{ field: 'customer_id', operator: '=', value: 55 }] })],
  ['id', 55, { body: '{"index":"orders"}\n{"term":{"customer_id":55}}\n' }],
  ['id', '55', { body: '{"customer_id": 55 "a": 1}' }],
  ['id', '55', { body: "{'customer_id': 55, 'page': 2}" }],
  ['id', '55', json({ sql: 'SELECT name FROM customers WHERE id = 55' })],
  ['id', '55', { body: 'SELECT * FROM orders WHERE customer_id = 55' }],
  ['id', '55', header('Referer', 'https://app.example.com/customers/55/orders')],
  ['id', 'cus_123', json({ cus_123: true })],
  ['email', 'bob@example.com', at("/query?q=SELECT+Id+FROM+Case+WHERE+ContactEmail='bob@example.com'")],
  ['email', 'bob@example.com', at('/search?q=email:bob@example.com+status:open')],
])('case %# has the customer’s %s, and another’s takes its place', (field, example, fields) => {
  const imported = anatomy(pasted(fields));
  expect(theirs(imported)).toMatchObject([{ field, example }]);
  const sent = asSent(pasted(fields));
  expect(refill(imported)).toEqual(sent);
  const other = refill(imported, { [theirs(imported)[0].id]: typeof example === 'number' ? 707 : '707' });
  const plain = (request) => JSON.stringify(request).replaceAll('\\\\\\"'.repeat(3), '\\\\\\"');
  expect(plain(other)).toBe(plain(sent).replace(String(example), '707'));
});

test.each(['customer_ids', 'user_ids', 'userIds', 'users'])('the list %s is not the model’s to fill', (name) => {
  expect(theirs(anatomy(pasted(json({ [name]: [44, 45] }))))).toMatchObject([
    { field: 'id', example: 44, unsure: true },
    { example: 45, unsure: true },
  ]);
});

test('no id of a list inside a search stays fixed', () => {
  const imported = anatomy(pasted(json({ where: "user_id IN (44, 'auth0|45') AND total > 9" })));
  expect(theirs(imported).map(({ example }) => example)).toEqual(['44', 'auth0|45']);
});

test('a customer’s id is known again under a neutral name', () => {
  const imported = anatomy(pasted({ ...at('/customers/K-48213'), ...header('X-Context', 'eu/K-48213') }));
  expect(theirs(imported).map(({ field }) => field)).toEqual(['id', 'id']);
});

test('a message that names a customer stays the model’s, with a doubt', () => {
  const { parameters } = anatomy(pasted(json({ text: 'Write to bob@example.com today' }))).tool;
  expect(parameters.at(-1)).toMatchObject({ class: 'ai', unsure: true });
});

test.each([
  json({ from: 'Shop <help@example.com>', guests: 2, text: 'user: please help' }),
  header('User-Agent', 'Shop (ops@example.com)'),
  header('Referer', 'https://app.example.com/users/me'),
  at('/search?q=status:open&sort=customer_id'),
])('ordinary case %# names no customer', (fields) => {
  expect(theirs(anatomy(pasted(fields)))).toEqual([]);
});

test.each(["a' OR Name!='", 'a OR b', '1--', '*', ''])('%j cannot stand inside a search', (value) => {
  const imported = anatomy(pasted(at('/search?q=email:bob@example.com+status:open')));
  expect(() => refill(imported, { [theirs(imported)[0].id]: value })).toThrow('inside a longer text');
});

test('a parameter that a reviewer gives to the customer gets the field that its name means', () => {
  const { tool } = anatomy(pasted(at('/a?customer.id=5')));
  const { id } = tool.parameters.at(-1);
  const parameters = ['ai', 'customer'].map((kind) => ({ id, class: kind }));
  expect(editDraft(tool, { parameters }).tool.parameters.at(-1).field).toBe('id');
});
