import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';

async function submit(page: Page, button: string, email: string, password: string): Promise<void> {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: button }).click();
}

test('the one-time link creates the first account, and only that @own-server', async ({ page, bridle }) => {
  const violations: string[] = [];
  await page.exposeFunction('reportViolation', (text: string) => violations.push(text));
  await page.addInitScript(
    `addEventListener('securitypolicyviolation', (event) => reportViolation(event.blockedURI + ' in ' + event.sourceFile))`,
  );

  await page.goto('/flows');
  await expect(page.getByRole('heading', { name: 'Open the set-up link' })).toBeVisible();

  await page.goto('/setup#wrong');
  await expect(page.getByText('This link is not valid')).toBeVisible();
  await expect(page.getByLabel('Password')).toHaveCount(0);

  await page.goto(bridle.setupLink);
  await submit(page, 'Create account', 'ada@example.com', 'a long password');
  await expect(page).toHaveURL('/flows');
  await expect(page).toHaveTitle('Flows · Bridle');
  await expect(page.getByRole('row').filter({ hasText: 'Scripted' }).first()).toContainText('v1 is live');
  await expect(page.getByRole('heading', { name: 'Connect a real model' })).toBeVisible();

  await page.getByRole('button', { name: 'Account' }).click();
  await expect(page.getByRole('menu')).toContainText('ada@example.com');
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign-in');

  await page.goto(bridle.setupLink);
  await expect(page.getByText('The first account exists already')).toBeVisible();
  expect(violations).toEqual([]);
});

test('signing in returns to the wanted page', async ({ page, context, signedIn }) => {
  await context.clearCookies();
  await page.goto('/tools?tool=delay');
  await submit(page, 'Sign in', signedIn.email, 'not the password');
  await expect(page.getByRole('alert')).toHaveText('The address or the password is wrong.');
  await submit(page, 'Sign in', signedIn.email, signedIn.password);
  await expect(page).toHaveURL('/tools?tool=delay');
});

test('a session that ends is renewed over the screen, and what was typed stays', async ({
  page,
  context,
  signedIn,
}) => {
  await page.goto('/tools?tool=text_join');
  await page.getByLabel('Arguments').fill('{"parts": ["still", "here"], "separator": "-"}');
  await page.getByRole('button', { name: 'Run test' }).focus();
  await context.clearCookies();
  await page.keyboard.press('Enter');

  const dialog = page.getByRole('dialog', { name: 'Your session has ended' });
  await dialog.getByLabel('Password').fill(signedIn.password);
  await dialog.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Run test' }).click();
  await expect(page.getByRole('complementary', { name: 'Test' })).toContainText('still-here');
});

test('the next person to sign in sees nothing that was cached for the last @own-server', async ({
  page,
  bridle,
  signedIn,
}) => {
  await bridle.cli(['user', 'add', 'bo@example.com', '--password-stdin'], 'a long password');
  await signedIn.api('PUT', '/api/secrets/PRIVATE_NAME', { value: 'a secret value', origins: ['shop.test'] });
  await page.goto('/settings/secrets');
  await expect(page.getByRole('list', { name: 'Secrets' })).toContainText('PRIVATE_NAME');
  await page.getByRole('link', { name: 'Mail' }).click();
  await expect(page.getByRole('heading', { name: 'No mail server yet' })).toBeVisible();

  await page.context().clearCookies();
  await expect(page.getByRole('dialog', { name: 'Your session has ended' })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();

  // With no fresh answer, the page has only its cache to show.
  await page.route('**/api/secrets', (route) => route.abort());
  await submit(page, 'Sign in', 'bo@example.com', 'a long password');
  await expect(page.getByRole('heading', { name: 'This could not be loaded' })).toBeVisible();
});
