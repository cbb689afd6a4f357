import type { Page } from '@playwright/test';
import { answeringFlow } from './support/answering-flow.ts';
import { expect, test } from './support/chat.ts';

const stored = (page: Page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const messageBox = (page: Page) => page.getByRole('textbox', { name: 'Message' });

async function signIn(page: Page, email: string, password: string) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await button(page, 'Sign in').click();
  await expect(button(page, 'Account')).toBeVisible();
}

/** Leaves a test input, a customer and an unsaved edit in the browser, and the flow open. */
async function workOnFlow(page: Page) {
  await page.goto('/flows/answer');
  await button(page, 'Test run').click();
  await page.getByRole('dialog').getByLabel('Input').fill('{"message": "private input"}');
  await page.getByRole('dialog').getByLabel('Customer').fill('private_customer');
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText('Succeeded');
  await page.route('**/draft', (route) => route.abort());
  await page.locator('.react-flow__node[data-id=respond]').click();
  await page.getByRole('textbox', { name: 'Output', exact: true }).fill('private edit');
  for (const text of ['private input', 'private_customer', 'private edit'])
    await expect.poll(() => stored(page)).toContain(text);
}

test('signing out asks about unsaved work, then leaves nothing in any tab, in storage or in a cache', async ({
  page,
  context,
  signedIn,
}) => {
  await signedIn.api('PUT', '/api/flows/answer', answeringFlow('Hello'));
  const cacheable = [];
  context.on('response', (response) => {
    if (response.url().includes('/api/') && response.headers()['cache-control'] !== 'no-store')
      cacheable.push(response.url());
  });
  const editor = await context.newPage();
  await workOnFlow(editor);
  await page.goto('/flows');
  await page.evaluate(() => fetch('/api/flows/answer/export'));
  await page.goto('/chat');
  await messageBox(page).fill('private message');

  await button(page, 'Account').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByRole('dialog', { name: 'discard unsaved work' }).getByRole('button', { name: 'Sign out' }).click();
  for (const tab of [page, editor]) await expect(tab.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  for (const tab of [page, editor]) expect(await stored(tab)).toBe('[{"bridle.owner":""},{}]');
  await page.goBack();
  await expect(page).toHaveURL(/sign-in\?next=.*flows/);
  expect(cacheable).toEqual([]);
});

test('work outlasts a session that expires, and is sealed while another account is signed in @own-server', async ({
  page,
  context,
  bridle,
  signedIn,
}) => {
  await bridle.cli(['user', 'add', 'bo@example.com', '--password-stdin'], 'a long password');
  await signedIn.api('PUT', '/api/flows/answer', answeringFlow('Hello'));
  const editor = await context.newPage();
  await workOnFlow(editor);
  await page.goto('/chat');
  await messageBox(page).fill('private message');

  await context.clearCookies();
  await page.reload();
  await signIn(page, signedIn.email, signedIn.password);
  await expect(messageBox(page)).toHaveValue('private message');
  for (const text of ['private input', 'private edit']) expect(await stored(page)).toContain(text);

  await context.clearCookies();
  await page.reload();
  await signIn(page, 'bo@example.com', 'a long password');
  await expect(messageBox(page)).toBeEmpty();
  await expect(editor).toHaveURL('/flows');
  for (const tab of [page, editor]) await expect.poll(() => stored(tab)).not.toMatch(/private|answer/);

  await editor.close();
  await context.clearCookies();
  await page.reload();
  await signIn(page, signedIn.email, signedIn.password);
  await expect(messageBox(page)).toHaveValue('private message');
  expect(await stored(page)).toContain('private edit');
});
