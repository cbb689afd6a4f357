import { answeringFlow, publish } from './support/answering-flow.ts';
import { expect, test } from './support/fixtures.ts';

test('the OpenAI panel’s set-up reaches the flow, and the inspector shows the history', async ({ page, signedIn }) => {
  await publish(signedIn.api, 'echo', answeringFlow('You said {{ input.message }}'));
  await page.goto('/flows/echo/endpoint?way=openai');
  await page.getByRole('button', { name: 'Create key' }).click();
  await page.getByRole('tab', { name: 'Chat front end' }).click();
  const panel = page.getByRole('tabpanel', { name: 'Chat front end' });
  await expect(panel).toContainText('Your new key is filled in');
  const [base, key, model] = (await panel.locator('pre').innerText()).split('\n').map((line) => line.split(' ').at(-1));

  const messages = ['Before', 'Yes?', 'Hello'].map((content, index) => ({
    role: index === 1 ? 'assistant' : 'user',
    content,
  }));
  const answer = await fetch(`${base}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ model, messages }),
  });
  expect((await answer.json()).choices[0].message.content).toBe('You said Hello');
  await page.goto(`/runs/${answer.headers.get('bridle-run')}`);
  await expect(page.getByText('Earlier messages')).toBeVisible();
});

test('an API tool that is switched on is called with the MCP panel’s set-up', async ({ page, signedIn }) => {
  const { flow } = await signedIn.api('POST', '/api/examples/shop');
  await page.goto('/tools/api/shop_refund');
  await page.getByRole('switch', { name: 'Offered over MCP' }).click();
  await page.getByRole('button', { name: 'Create key' }).click();
  await expect(page.getByRole('dialog').locator('pre')).toContainText('Bearer brk_');

  await page.goto(`/flows/${flow}/endpoint?way=mcp`);
  await page.getByRole('button', { name: 'Create key with tools' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Assistant');
  await page.getByRole('checkbox', { name: 'shop_refund' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Create key' }).click();
  const setUp = page.getByRole('tabpanel', { name: 'mcp.json' }).locator('pre');
  await expect(setUp).toContainText('Bearer brk_');
  const { url, headers } = JSON.parse(await setUp.innerText()).mcpServers.bridle;
  const params = { name: '_api_shop_refund', arguments: { order_id: 'ORD-20417', reason: 'Cracked' } };
  const answer = await fetch(url, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  });
  const [run] = /run_[\da-z]{12,}/.exec(await answer.text());
  await page.goto(`/runs/${run}`);
  await expect(page.getByText('API tool, called over MCP')).toBeVisible();
  await expect(page.getByText('shop_refund waits for approval')).toBeVisible();
  await page.goto('/approvals');
  await expect(page.getByRole('cell', { name: 'API tool, called over MCP' })).toBeVisible();
});
