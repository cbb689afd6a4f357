import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { publish } from './support/answering-flow.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';

const flow = {
  format: 1,
  name: 'Help',
  nodes: [
    { id: 'start', kind: 'start', config: { waitingMessage: 'A colleague will check this.' } },
    { id: 'sort', kind: 'branch', config: { cases: [{ port: 'refund', when: 'input.message contains "refund"' }] } },
    { id: 'ask', kind: 'approval', config: { message: 'Refund?' } },
    { id: 'refunded', kind: 'respond', config: { value: 'Your refund is on its way.' } },
    {
      id: 'helper',
      kind: 'agent',
      config: { model: 'scripted/turns', prompt: 'Go', script: [{ text: 'You said: {{ input.message }}' }] },
    },
    { id: 'answered', kind: 'respond', config: { value: { answer: '{{ helper.text }}' } } },
  ],
  edges: [
    { from: 'start', to: 'sort' },
    { from: 'sort', port: 'refund', to: 'ask' },
    { from: 'ask', port: 'approved', to: 'refunded' },
    { from: 'sort', port: 'else', to: 'helper' },
    { from: 'helper', to: 'answered' },
  ],
};

test('a site set up from the Endpoint tab chats with a flow, and another origin cannot', async ({
  page,
  bridle,
  signedIn: { api },
}) => {
  const shop = { snippet: '', key: '', conversation: 'first-visitor' };
  const server = createServer(async ({ url }, response) => {
    if (url === '/chat-token') {
      const minted = await fetch(`${bridle.url}/api/flows/help/site-tokens`, {
        method: 'POST',
        headers: { authorization: `Bearer ${shop.key}` },
        body: JSON.stringify({ conversation: shop.conversation }),
      });
      return response.writeHead(minted.status).end(await minted.text());
    }
    const policy = `default-src 'self'; script-src ${bridle.url}; connect-src 'self' ${bridle.url}`;
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy });
    return response.end(
      `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Shop</title>${shop.snippet}`,
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await using _ = { [Symbol.asyncDispose]: async (): Promise<void> => server.close().closeAllConnections() };
  const { port } = server.address() as AddressInfo;
  const newKey = (): Promise<{ id: string; key: string }> => api('POST', '/api/keys', { name: 'Shop', flow: 'help' });

  await publish(api, 'help', flow);
  await page.goto('/flows/help/endpoint');
  await page.getByRole('tab', { name: 'Website' }).click();
  await expect(page).toHaveURL(/way=website/);
  await page.getByLabel('Add an origin').fill(`http://localhost:${port}/`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Allowed origins' })).toHaveText(`http://localhost:${port}`);
  await expectAccessible(page, 'the Website panel');
  await page.getByRole('button', { name: 'Publish v2' }).click();
  await expect(page.getByRole('dialog')).toContainText('It switches on the website');
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByText('This is in the draft.')).toBeHidden();
  shop.snippet = (await page.locator('pre', { hasText: 'bridle-chat' }).textContent()) ?? '';
  const firstKey = await newKey();
  shop.key = firstKey.key;

  const log = page.getByRole('log');
  const input = page.getByRole('textbox', { name: 'Message' });
  async function open(host: string): Promise<void> {
    await page.goto(`http://${host}:${port}/`);
    await page.getByRole('button', { name: 'Ask us' }).click();
  }
  async function say(message: string): Promise<void> {
    await input.fill(message);
    await input.press('Enter');
  }

  await open('localhost');
  await say('<b>Hello</b> & <img src=x>');
  await expect(log).toContainText('You said: <b>Hello</b> & <img src=x>');
  await say('**Bold** [here](https://shop.example/a) [x](javascript:x) ![i](https://shop.example/i)\n- one\n- two');
  await expect(log.locator('strong')).toHaveText('Bold');
  await expect(log.getByRole('listitem')).toHaveText(['one', 'two']);
  await expect(log.getByRole('link')).toHaveText(['https://shop.example/a', 'https://shop.example/i']);
  await expect(log.locator('b, img')).toHaveCount(0);

  // The token dies with its key, and the box gets another unasked.
  shop.key = (await newKey()).key;
  await api('DELETE', `/api/keys/${firstKey.id}`);
  await say('I want a refund');
  await expect(log).toContainText('A colleague will check this.');
  await say('x'.repeat(4001));
  await expect(page.getByRole('alert')).toContainText('at most 4000 characters');
  await expect(input).toHaveValue('x'.repeat(4001));
  await expectAccessible(page, 'the chat box');

  await page.setViewportSize({ width: 360, height: 640 });
  await open('localhost');
  await expect(log).toContainText('I want a refund');
  const { items } = await api<{ items: { id: string }[] }>('GET', '/api/approvals');
  await api('POST', `/api/approvals/${items[0].id}`, { decision: 'approve' });
  await expect(log).toContainText('Your refund is on its way.');
  await expect(page.getByRole('dialog')).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Ask us' })).toBeFocused();

  shop.conversation = 'second-visitor';
  await page.keyboard.press('Enter');
  await expect(log).toBeEmpty();

  await open('127.0.0.1');
  await say('Hello');
  await expect(page.getByRole('alert')).toContainText('cannot be reached from this page');
  expect((await api<{ items: unknown[] }>('GET', '/api/runs')).items).toHaveLength(3);
});
