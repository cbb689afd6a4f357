import { startServer } from '@bridle/egress/testing';
import { publish } from './support/answering-flow.ts';
import { expect, test } from './support/chat.ts';

test('the chat box keeps an unsent message and a broken answer, and runs a message once @own-server', async ({
  page,
  bridle,
  connect,
  signedIn: { api, key },
}) => {
  const model = await connect([
    { text: 'Half an', interrupt: 'hang' },
    { text: 'The whole answer' },
    { text: 'Said before failing', interrupt: 'error' },
    { text: 'Ordered' },
  ]);
  const shop = await startServer(async ({ url }, response) => {
    if (url !== '/chat-token') {
      const box = `<script type="module" src="${bridle.url}/chat-box.js"></script><bridle-chat token-url="/chat-token">`;
      return void response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${box}`);
    }
    const minted = await fetch(`${bridle.url}/api/flows/help/site-tokens`, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify({ conversation: 'visitor' }),
    });
    response.end(await minted.text());
  });
  const triggers = [{ kind: 'website', id: 'website', enabled: true, origins: [shop.url] }];
  const nodes = [
    { id: 'start', kind: 'start', config: { triggers } },
    { id: 'helper', kind: 'agent', config: { model: 'fake/fake-model', prompt: '{{ input.message }}' } },
    { id: 'respond', kind: 'respond', config: { value: '{{ helper.text }}' } },
  ];
  const edges = [
    { from: 'start', to: 'helper' },
    { from: 'helper', to: 'respond' },
  ];
  await publish(api, 'help', { format: 1, name: 'Help', nodes, edges });
  const lines = page.getByRole('log').locator('.bubble');
  const input = page.getByRole('textbox', { name: 'Message' });
  async function open() {
    await page.goto(shop.url);
    const minted = page.waitForResponse('**/chat-token');
    await page.getByRole('button', { name: 'Chat' }).click();
    await (await minted).finished();
  }

  await open();
  await input.fill('A question');
  await open();
  await expect(input).toHaveValue('A question');
  await page.getByRole('button', { name: 'Send' }).dblclick();
  await expect(page.getByRole('dialog')).toContainText('Half an');

  const pickUps = '**/messages/run_*';
  await page.route(pickUps, (route) => route.abort());
  await bridle.crash();
  const broken = [/A question/, /Half an/, /The connection was lost/];
  await expect(lines).toHaveText(broken);
  await open();
  await expect(lines).toHaveText(broken);
  await expect(input).toBeEmpty();
  await page.unroute(pickUps);
  await expect(lines).toHaveText([/A question/, /The whole answer/]);

  await input.fill('Another');
  await input.press('Enter');
  await expect(page.getByRole('log')).toContainText(/Said before failing.*could not be answered/s);

  // The server takes the message, and its answer never reaches the page.
  await page.route('**/messages', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await input.fill('Order one');
  await input.press('Enter');
  await expect(page.getByRole('alert')).toContainText('try again');
  await open();
  await expect(input).toHaveValue('Order one');
  await input.press('Enter');
  await expect(lines.last()).toContainText('Ordered');
  expect(model.requests).toHaveLength(4);
  await shop.close();
});
