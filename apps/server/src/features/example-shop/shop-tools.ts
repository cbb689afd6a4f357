import type { Sent } from '@bridle/api';
import { SHOP_TOKEN } from './shop.ts';

type Review = Omit<Sent<'PATCH /api/tools/:name', 'body'>, 'parameters'> & {
  /** By the value that was pasted. Whatever is not named here is fixed, or a secret if the import found one. */
  parameters: Record<string, Omit<NonNullable<Sent<'PATCH /api/tools/:name', 'body'>['parameters']>[number], 'id'>>;
};

const orderOfCustomer: Review['parameters'] = {
  cus_48213: { class: 'customer', field: 'id' },
  'ORD-20417': {
    class: 'ai',
    argument: 'order_id',
    description: 'The order number, such as ORD-12345.',
    schema: { type: 'string', pattern: '^ORD-\\d{5}$' },
  },
};

/** The shop's two tools: the command that each is imported from, and what its reviewer decides. */
export function shopTools(origin: string): Record<string, { curl: string; review: Review }> {
  const order = `${origin}/v2/customers/cus_48213/orders/ORD-20417`;
  const token = `-H 'Authorization: Bearer ${SHOP_TOKEN}'`;
  return {
    shop_get_order: {
      curl: `curl '${order}?currency=EUR' ${token} -H 'X-Shopper-Email: first.shopper@example.com'`,
      review: {
        description: 'Looks up one of this customer’s orders: its status, items and total.',
        parameters: { ...orderOfCustomer, 'first.shopper@example.com': { class: 'customer', field: 'email' } },
        shape: {
          show: ['id', 'status', 'items[].name', 'items[].qty', 'message'],
          limit: { items: 2 },
          derive: { total: { op: 'sum', of: 'items[].price' }, lines: { op: 'count', of: 'items[]' } },
        },
      },
    },
    shop_refund: {
      curl: `curl '${order}/refunds' ${token} --json '{"reason": "Arrived cracked"}'`,
      review: {
        description: 'Refunds one of this customer’s orders in full. A person approves it first.',
        parameters: {
          ...orderOfCustomer,
          'Arrived cracked': {
            class: 'ai',
            description: 'Why, in a few words.',
            schema: { type: 'string', maxLength: 200 },
          },
        },
        shape: { show: ['id', 'status', 'message'] },
      },
    },
  };
}
