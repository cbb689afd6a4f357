import { expect, test } from 'vitest';
import { nameForCommand, namesForOperations } from './suggest-name.ts';

test.each([
  ["curl 'https://a.example/v2/customers/cus_48213/orders/ORD-1?x=1'", 'get_order'],
  ['curl https://a.example/v1/refunds -d amount=1', 'create_refund'],
  ['curl -G https://a.example/search.json -d q=1', 'get_search'],
  ['curl --request DELETE --url https://a.example/categories/7', 'delete_category'],
  ["curl -H 'Referer: https://a.example/home' https://a.example/orders", 'get_orders'],
  ['curl -XPOST https://a.example/services/T000/B000/XyZ9aB8cD7eF6gH5', 'create_service'],
  ['curl $URL', 'call_api'],
])('%s is named %s', (command, name) => {
  expect(nameForCommand(command)).toBe(name);
});

test('operations get names that differ', () => {
  const operations = ['getPet', 'get-pet', 'GET /pets/{id}'].map((operation) => ({
    operation,
    method: 'GET',
    path: '/pets/{id}',
  }));
  expect([...namesForOperations(operations).values()]).toEqual(['get_pet', 'get_pet_2', 'get_pet_3']);
});
