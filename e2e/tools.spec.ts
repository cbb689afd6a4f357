import { startServer } from '@bridle/egress/testing';
import { expect, test } from './support/fixtures.ts';

test.use({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } });

test('a tool is tested with its example, and the charge leads to the run', async ({ page, signedIn: _ }) => {
  await page.goto('/tools?tool=text_join');
  await expect(page.getByRole('list', { name: 'Tools' }).getByRole('link')).toHaveCount(9);
  await expect(page.getByRole('row', { name: /^parts/ })).toContainText('Required');

  const panel = page.getByRole('complementary', { name: 'Test' });
  const run = panel.getByRole('button', { name: 'Run test' });
  await run.click();
  await expect(panel).toContainText('one, two');
  await expect(panel.getByRole('status')).toHaveText('Succeeded 1 credit');
  const runPath = await panel.getByRole('link', { name: 'Open run' }).getAttribute('href');

  await panel.getByLabel('Arguments').fill('{}');
  await run.click();
  await expect(panel.getByRole('alert')).toHaveText('arguments.parts is required.');

  await page.goto('/settings/credits');
  await expect(page.getByRole('figure', { name: 'Spent' })).toHaveText('Spent1');
  await page
    .getByRole('row', { name: /text_join/ })
    .getByRole('link')
    .click();
  await expect(page).toHaveURL(String(runPath));
});

test('a write is sent only once it is confirmed', async ({ page, signedIn: _ }) => {
  const shop = await startServer((_request, response) => response.end('order placed'));
  try {
    await page.goto('/tools?tool=http_request');
    await page
      .getByLabel('Arguments')
      .fill(`{"method": "POST", "url": "${shop.url}", "body": {"id": 9007199254740993}}`);
    await page.getByRole('button', { name: 'Run test' }).click();
    await expect(page.getByRole('dialog')).toContainText(`POST ${shop.host}`);
    await page.getByRole('button', { name: 'Cancel' }).click();

    await page.getByRole('button', { name: 'Run test' }).click();
    await page.getByRole('button', { name: 'Send', exact: true }).click();
    await expect(page.getByRole('complementary', { name: 'Test' })).toContainText('order placed');
    expect(shop.requests.map(({ body }) => body)).toEqual(['{"id":9007199254740993}']);
  } finally {
    await shop.close();
  }
});
