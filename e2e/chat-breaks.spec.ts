import { startServer } from '@bridle/egress/testing';
import type { Api } from './support/account.ts';
import { chatOn, expect, test } from './support/chat.ts';

async function addRefundTool(api: Api, url: string): Promise<void> {
  await api('POST', '/api/tools/refund/import', { curl: `curl -X POST ${url}/refunds` });
  const { revision } = await api('PATCH', '/api/tools/refund', { description: 'Refunds the last order.' });
  const reviewed = await api('POST', '/api/tools/refund/review', { revision });
  await api('POST', '/api/tools/refund/publish', { revision: reviewed.revision });
}

test('an answer that breaks off and an unsent message outlast a crash and a reload @own-server', async ({
  page,
  connect,
  bridle,
}) => {
  const { messages, say } = chatOn(page);
  const box = page.getByRole('textbox', { name: 'Message' });
  await connect([
    { text: 'Before the model failed', interrupt: 'error' },
    { text: 'Before the crash', interrupt: 'hang' },
  ]);
  await page.goto('/chat');
  await say('One');
  await expect(messages.getByRole('alert')).toBeVisible();
  await say('Two');
  await expect(messages).toContainText('Before the crash');
  await box.fill('Not sent yet');

  await bridle.crash();
  await expect(page.getByText('The connection to the server broke')).toBeVisible();
  const turns = [/Before the model failed/, /Before the crash\s*Stopped/];
  await expect(messages.getByRole('article')).toHaveText(turns);
  await page.reload();
  await expect(messages.getByRole('article')).toHaveText(turns);
  await expect(messages.getByRole('button', { name: /Regenerate|Continue/ })).toHaveText(['Regenerate']);
  await expect(box).toHaveValue('Not sent yet');

  await box.press('Enter');
  await expect(messages).toContainText('More');
  await page.reload();
  await expect(box).toBeEmpty();
  await page.getByRole('link', { name: 'New chat' }).click();
  await expect(page.getByText('Ask anything')).toBeVisible();
  await expect(box).toBeEmpty();
});

test('an approved write finishes despite a reload, and one that Stop or a crash cuts off waits to be settled @own-server', async ({
  page,
  connect,
  bridle,
  signedIn: { api },
}) => {
  const { messages, button, card, say, enable } = chatOn(page);
  const held = [];
  const shop = await startServer((_, response) => void held.push(response));
  await addRefundTool(api, shop.url);
  const model = await connect(({ body }) =>
    body.messages.at(-1).role === 'tool' ? { text: 'Settled.' } : { calls: [{ name: 'refund', arguments: {} }] },
  );
  async function approveRefund(count: number) {
    await say('Refund it');
    await button('Approve and resume').click();
    await expect.poll(() => held.length).toBe(count);
  }
  await page.goto('/chat');
  await enable('refund');

  await approveRefund(1);
  await page.reload();
  await expect(card('refund')).toContainText('Running');
  held[0].end('{}');
  await expect(card('refund').getByRole('img', { name: 'Succeeded' })).toBeVisible();
  await expect(messages).toContainText('Stopped');
  expect(model.requests).toHaveLength(1);

  await approveRefund(2);
  await button('Stop').click();
  await expect(card('refund').last()).toContainText('it may or may not have happened');
  await expect(button('Stop instead')).toBeDisabled();
  await expect(page.getByRole('navigation', { name: 'Main' })).toContainText('Approvals1');
  await expect(page.getByRole('img', { name: 'Waits for you' })).toBeVisible();
  await button('Retry').click();
  await button('Resume').click();
  await expect.poll(() => held.length).toBe(3);

  await bridle.crash();
  await page.reload();
  await button('Mark as done').click();
  await button('Resume').click();
  await expect(messages).toContainText('Settled.');
  await expect(card('refund').last()).toContainText(/marked as done/i);
  await expect(page.getByRole('img', { name: 'Waits for you' })).toBeHidden();

  const asked = model.requests.length;
  await button('Regenerate').click();
  await expect(page.getByRole('dialog')).toContainText('has already called refund. That is not undone.');
  await button('Cancel').click();
  await expect(messages).toContainText('Settled.');
  await button('Regenerate').click();
  await button('Replace anyway').click();
  await expect(button('Approve and resume')).toBeVisible();
  await expect(messages).not.toContainText('Settled.');
  expect([model.requests.length - asked, held.length]).toEqual([1, 3]);
  await shop.close();
});

test('Approvals resumes a chat at its last proposal, and a write that the inspector cuts off waits', async ({
  page,
  context,
  connect,
  signedIn: { api },
}) => {
  const { messages, button, card, say, enable } = chatOn(page);
  const shop = await startServer((_, response) => shop.requests.length === 1 && response.end('{}'));
  await addRefundTool(api, shop.url);
  const refund = { name: 'refund', arguments: {} };
  await connect([{ calls: [refund, refund] }]);
  await page.goto('/chat');
  await enable('refund');
  await say('Refund both');
  await expect(messages.getByRole('button', { name: 'Decline' })).toHaveCount(2);

  await page.getByRole('link', { name: /^Approvals/ }).click();
  await button('Review').first().click();
  await expect(page.getByRole('dialog')).toContainText('Other proposals of this turn wait too.');
  await expect(button('Approve and resume')).toBeDisabled();
  await button('Approve').click();
  await expect(button('Review')).toHaveCount(1);
  await button('Review').click();
  await button('Approve and resume').dblclick();
  await expect(page).toHaveURL(/\/chat\/./);
  await expect.poll(() => shop.requests.length).toBe(2);
  await expect(messages.getByRole('img', { name: 'Succeeded' })).toBeVisible();

  const inspector = await context.newPage();
  await inspector.goto(`/runs/${(await api('GET', '/api/runs')).items[0].id}`);
  await inspector.getByRole('button', { name: 'Cancel run' }).click();
  await inspector.getByRole('button', { name: 'Stop run' }).click();
  await expect(inspector.getByRole('list', { name: 'Waiting for you' })).toContainText('its outcome is unknown');
  await expect(inspector.getByRole('button', { name: 'Cancel run' })).toBeDisabled();
  await page.reload();
  await expect(card('refund').getByRole('button', { name: 'Mark as done' })).toBeVisible();
  expect(shop.requests).toHaveLength(2);
  await shop.close();
});
