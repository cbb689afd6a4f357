import type { Json } from '@bridle/flow';

export interface ShopRequest {
  method: string;
  /** The path and query. */
  url: string;
  headers: Record<string, unknown>;
  body: string;
}

export const SHOP_TOKEN = 'shp_4kq9XzT7bLw2Rn8vYc5Hd3Ja';

export const shopCustomers = {
  cus_48213: { email: 'first.shopper@example.com' },
  cus_77120: { email: 'second.shopper@example.com' },
};

const orders = [
  {
    id: 'ORD-20417',
    customer: 'cus_48213',
    status: 'delivered',
    items: [
      { name: 'Desk lamp', qty: 1, price: '64.10', supplier_cost: 27.4 },
      { name: 'Bulb set', qty: 1, price: '12.20', supplier_cost: 3.1 },
      { name: 'Cord clip', qty: 1, price: '0.30', supplier_cost: 0.05 },
    ],
    payment: { method: 'card', last4: '4242', risk_score: 12 },
  },
  {
    id: 'ORD-31005',
    customer: 'cus_77120',
    status: 'shipped',
    items: [{ name: 'Oak bookshelf', qty: 1, price: '240.00', supplier_cost: 110 }],
    payment: { method: 'invoice', risk_score: 3 },
  },
];

/** A small shop's API. Like too many real ones, it echoes each request, token and all, and says more than it should. */
export function answerAsShop(request: ShopRequest): { status: number; body: Json } {
  const reply = (status: number, body: object): { status: number; body: Json } => ({
    status,
    body: { ...body, _request: request as unknown as Json },
  });
  if (request.headers.authorization !== `Bearer ${SHOP_TOKEN}`) return reply(401, { message: 'The token is wrong' });
  const [, customer, id, refunds] =
    /^\/v2\/customers\/([^/]+)\/orders\/([^/?]+)(\/refunds)?(?:\?|$)/.exec(request.url) ?? [];
  const order = orders.find((candidate) => candidate.id === id && candidate.customer === customer);
  if (!order) return reply(404, { message: 'This customer has no such order' });
  if (request.method === (refunds ? 'POST' : 'GET'))
    return refunds ? reply(201, { id: 'REF-1', status: 'refunded' }) : reply(200, order);
  return reply(405, { message: 'Not with this method' });
}
