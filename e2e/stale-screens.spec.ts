import type { Page } from '@playwright/test';
import { answeringFlow, publish } from './support/answering-flow.ts';
import { expect, test } from './support/fixtures.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const inBrowser = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

/** Lets such requests reach the server, and loses their answers. */
function loseAnswers(page: Page, method: string, url: string) {
  return page.route(url, async (route) => {
    if (route.request().method() !== method) return route.fallback();
    await route.fetch();
    await route.abort();
  });
}

async function testRun(page: Page, customer: string) {
  await page.goto('/flows/answer');
  await button(page, 'Test run').click();
  await page.getByRole('dialog').getByLabel('Input').fill('{"message": "private input"}');
  await page.getByRole('dialog').getByLabel('Customer').fill(customer);
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText('Succeeded');
  expect(await inBrowser(page)).toContain('private input');
}

test('a change whose answer was lost shows all the same', async ({ page, signedIn: { api } }) => {
  const dialog = page.getByRole('dialog');
  await publish(api, 'answer', answeringFlow('One'));
  await api('PUT', '/api/flows/answer', answeringFlow('Two'));
  for (const url of ['**/publish', '**/rollback', '**/api/flows']) await loseAnswers(page, 'POST', url);
  await loseAnswers(page, 'PUT', '**/api/customers/ann');

  await page.goto('/flows/answer/versions');
  await button(page, 'Publish v2').click();
  await button(page, 'Publish').click();
  await expect(dialog).toContainText('v2 has been published');
  await button(page, 'Cancel').click();
  await page.getByRole('list', { name: 'Versions' }).getByRole('button', { name: /^v1/ }).click();
  await button(page, 'Roll back to v1').click();
  await button(page, 'Roll back').click();
  await expect(page.getByText('v1 is live')).toBeVisible();

  await page.goto('/flows');
  await expect(page.locator('a[href="/flows/answer"]').first()).toBeVisible();
  await button(page, 'New flow').click();
  await dialog.getByLabel('Name').fill('Fresh');
  await button(page, 'Create flow').click();
  await expect(page.locator('a[href="/flows/fresh"]').first()).toBeVisible();

  await page.goto('/customers');
  await button(page, 'Add customer').click();
  await dialog.getByLabel('Id', { exact: true }).fill('ann');
  await button(page, 'Save customer').click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(button(page, 'Delete ann')).toBeVisible();
});

test('what is deleted leaves no test input behind, and other tabs say that it is gone', async ({
  page,
  context,
  signedIn: { api },
}) => {
  await publish(api, 'answer', answeringFlow('One'));
  await api('PUT', '/api/customers/ann', { fields: {} });
  await testRun(page, 'ann');
  await page.goto('/customers');
  await button(page, 'Delete ann').click();
  await button(page, 'Delete').click();
  await expect.poll(() => inBrowser(page)).not.toContain('private input');

  await testRun(page, '');
  const list = await context.newPage();
  await list.goto('/flows');
  await button(list, 'Actions for Answer').click();
  await list.getByRole('menuitem', { name: 'Delete' }).click();
  await api('DELETE', '/api/flows/answer');
  await button(list, 'Delete flow').click();
  await expect(list.locator('a[href="/flows/answer"]')).toHaveCount(0);
  await expect.poll(() => inBrowser(list)).not.toContain('private input');
  await page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))");
  await expect(page.getByRole('status', { name: 'Save state' })).toContainText('this flow was deleted');
  await expect(page.getByText('v1 is live')).toBeHidden();
});

test('a later flow of the same slug gets nothing of a deleted one’s test run', async ({ page, signedIn: { api } }) => {
  await api('PUT', '/api/flows/answer', answeringFlow('One'));
  await testRun(page, 'cus_1');
  await page.reload();
  await button(page, 'Test run').click();
  await expect(page.getByRole('dialog').getByLabel('Customer')).toHaveValue('cus_1');

  await api('DELETE', '/api/flows/answer');
  await api('PUT', '/api/flows/answer', answeringFlow('Two'));
  await page.reload();
  await button(page, 'Test run').click();
  await expect(page.getByRole('dialog').getByLabel('Customer')).toHaveValue('');
  expect(await inBrowser(page)).not.toContain('private input');
});

test('a page that cannot refresh says so until it can, and a search finds nothing false', async ({
  page,
  context,
  signedIn: { api },
}) => {
  const notice = page.getByText('This page may be out of date');
  const ada = page.getByRole('main').getByText('ada', { exact: true });
  await api('PUT', '/api/customers/ada', { fields: {} });
  await page.goto('/customers');
  await expect(ada).toBeVisible();
  await context.setOffline(true);
  await expect(notice).toBeVisible();
  await expect(ada).toBeVisible();

  await page.getByLabel('Search customers').fill('bo');
  await expect(page.getByRole('alert')).toContainText('The server did not answer.');
  await expect(ada).toBeHidden();
  await api('PUT', '/api/customers/bob', { fields: {} });
  await context.setOffline(false);
  await expect(page.getByRole('main').getByText('bob', { exact: true })).toBeVisible();
  await expect(notice).toBeHidden();
});
