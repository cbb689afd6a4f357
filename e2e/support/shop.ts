import { startServer, type TestServer } from '@bridle/egress/testing';
import type { Page } from '@playwright/test';
import type { Api } from './account.ts';
import { test as base, expect } from './fixtures.ts';

export { expect };

export const shopToken = 'shop-token-0123456789';

/** A shop's API on loopback, and the means to run flows against it. */
export interface Shop extends TestServer {
  /** Saves a flow and publishes it. */
  publish(slug: string, flow: object): Promise<void>;
  /** Calls a published flow as a customer, and gives the run's id once it has ended or parked. */
  run(slug: string, input: unknown, headers?: Record<string, string>): Promise<string>;
}

function startShop(): Promise<TestServer> {
  let flakyCalls = 0;
  return startServer(({ url, headers }, response) => {
    const reply = (status: number, body: object): unknown =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (url === '/silent') return response.destroy();
    if (url === '/flaky' && flakyCalls++ === 0) return reply(503, { message: 'Busy' });
    if (url.includes('ORD-404')) return reply(404, { message: 'No such order' });
    return reply(200, { state: 'delivered', note: '<img src=x alt=injected>', echo: headers.authorization });
  });
}

async function publish(api: Api, slug: string, flow: object): Promise<void> {
  await api('PUT', `/api/flows/${slug}`, flow);
  await api('POST', `/api/flows/${slug}/publish`, { acceptFindings: 'It is what the test is about' });
}

/** `test`, signed in, with a shop that tools may reach. */
export const test = base.extend<{ shop: Shop }>({
  bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' },
  async shop({ bridle, signedIn: { api, key } }, use) {
    const server = await startShop();
    await api('PUT', '/api/secrets/SHOP_TOKEN', { value: shopToken, origins: [server.url] });
    await use({
      ...server,
      publish: (slug, flow) => publish(api, slug, flow),
      async run(slug, input, headers) {
        const response = await fetch(`${bridle.url}/run/${slug}`, {
          method: 'POST',
          headers: {
            authorization: `Bearer ${key}`,
            'content-type': 'application/json',
            'bridle-customer': 'cus_20417abc',
            ...headers,
          },
          body: JSON.stringify(input),
        });
        const body = await response.text();
        return response.headers.get('bridle-run') ?? JSON.parse(body).run ?? JSON.parse(body).id;
      },
    });
    await server.close();
  },
});

/** A flow of one node between its start and its response. */
export function flowAround(name: string, node: { id: string; kind: string; config: object }): object {
  return {
    format: 1,
    name,
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      node,
      { id: 'respond', kind: 'respond', config: { value: `{{ ${node.id} }}` } },
    ],
    edges: [
      { from: 'start', to: node.id },
      { from: node.id, to: 'respond' },
    ],
  };
}

/** An agent that may read orders and, with approval, refund them. `agent` holds its model or script. */
export function supportFlow({ url }: Shop, agent: object): object {
  const headers = { Authorization: 'Bearer {{ secrets.SHOP_TOKEN }}' };
  const config = {
    model: 'scripted/turns',
    instructions: 'Help with orders.',
    prompt: '{{ input.message }}',
    ...agent,
  };
  const getOrder = {
    tool: 'http_request',
    with: { url: `${url}/customers/{{ customer.id }}/orders`, headers, params: { currency: 'EUR' } },
    fill: { 'params.order': { type: 'string', pattern: '^ORD-\\d+$' } },
  };
  const refund = {
    tool: 'http_request',
    with: { method: 'POST', url: `${url}/refunds`, headers },
    fill: { body: { type: 'object' } },
  };
  return {
    format: 1,
    name: 'Order support',
    nodes: [
      { id: 'start', kind: 'start', name: 'Start', config: {} },
      { id: 'helper', kind: 'agent', name: 'Support agent', config },
      { id: 'get_order', kind: 'tool', config: getOrder },
      { id: 'refund', kind: 'tool', config: refund },
      { id: 'respond', kind: 'respond', name: 'Respond', config: { value: { answer: '{{ helper.text }}' } } },
    ],
    edges: [
      { from: 'start', to: 'helper' },
      { from: 'helper', port: 'tools', to: 'get_order' },
      { from: 'helper', port: 'tools', to: 'refund' },
      { from: 'helper', to: 'respond' },
    ],
  };
}

/** The parts of the inspector. */
export function inspectorOn(page: Page) {
  const details = page.getByRole('complementary', { name: 'Details' });
  const rows = page.getByRole('treeitem');
  return {
    details,
    rows,
    status: page.getByRole('status', { name: 'Run status' }),
    history: page.getByRole('navigation', { name: 'Run history' }),
    row: (text: string | RegExp) => rows.filter({ hasText: text }),
    part: (name: string) => details.getByRole('region', { name, exact: true }),
  };
}
