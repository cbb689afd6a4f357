import { startFakeProvider } from '@bridle/models/testing';
import { startSmtpServer } from '@bridle/tools/testing';
import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';

async function fill(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
}

async function press(page: Page, ...buttons: string[]): Promise<void> {
  for (const name of buttons) await page.getByRole('button', { name, exact: true }).click();
}

test('a provider is added, tested, edited without its key, and removed', async ({ page, signedIn: { api } }) => {
  const provider = await startFakeProvider('openai-compatible', () => ({ text: 'Hello' }));
  try {
    await page.goto('/settings');
    await press(page, 'Add provider');
    await page.getByRole('radio', { name: 'Compatible' }).click();
    await press(page, 'Ollama');
    await fill(page, { 'Base URL': provider.baseUrl, 'API key': 'sk-write-only' });
    await press(page, 'Save provider');
    await expect(page.getByRole('list', { name: 'Providers' })).toContainText(`${provider.baseUrl} · Key stored`);
    await press(page, 'Test connection');
    await expect(page.getByRole('list', { name: 'Models' }).getByRole('listitem')).toHaveText([
      'fake-model',
      'fake-model-mini',
    ]);

    await press(page, 'Edit ollama');
    await expect(page.getByLabel('API key', { exact: true })).toBeEmpty();
    await press(page, 'Save provider', 'Add provider');
    await fill(page, { Name: 'ollama', 'API key': 'another' });
    await press(page, 'Save provider');
    await expect(page.getByRole('alert')).toContainText('There is already a provider "ollama"');
    await press(page, 'Cancel');
    expect(await api('GET', '/api/providers')).toMatchObject({ items: [{ baseUrl: provider.baseUrl, hasKey: true }] });

    await press(page, 'Remove ollama', 'Remove');
    await expect(page.getByRole('list', { name: 'Providers' }).getByRole('listitem')).toHaveText([/^Scripted/]);
  } finally {
    await provider.close();
  }
});

test('a provider’s protocol follows its pasted address, and can be changed', async ({ page, signedIn: { api } }) => {
  const protocol = (name: string) => page.getByRole('radio', { name, exact: true });
  await page.goto('/settings');
  await press(page, 'Add provider');
  await expect(protocol('Responses')).toBeChecked();
  await fill(page, { 'Base URL': 'https://gateway.test/v1', 'API key': 'sk-write-only' });
  await expect(protocol('Chat Completions')).toBeChecked();
  await fill(page, { 'Base URL': 'https://gateway.test/v1/responses' });
  await expect(protocol('Responses')).toBeChecked();
  await press(page, 'Save provider');
  await expect(page.getByRole('list', { name: 'Providers' })).toContainText('Responses');

  await page.reload();
  await press(page, 'Edit openai');
  await protocol('Chat Completions').click();
  await press(page, 'Save provider');
  await expect(page.getByRole('list', { name: 'Providers' })).toContainText('Chat Completions');
  expect(await api('GET', '/api/providers')).toMatchObject({ items: [{ protocol: 'chat-completions', hasKey: true }] });

  await press(page, 'Edit openai');
  await expect(protocol('Chat Completions')).toBeChecked();
  await protocol('Anthropic').click();
  await expect(protocol('Responses')).toBeHidden();
});

test('a secret is stored, replaced and removed, and never shown', async ({ page, signedIn: _ }) => {
  await page.goto('/settings/secrets');
  await press(page, 'Add secret');
  await fill(page, { Name: 'SHOP_KEY', Value: 'very-secret-value', Origins: 'shop.test' });
  await press(page, 'Save secret');
  await expect(page.getByRole('list', { name: 'Secrets' })).toContainText('Sent only to https://shop.test');

  await press(page, 'Replace SHOP_KEY');
  await expect(page.getByLabel('Value')).toBeEmpty();
  await fill(page, { Value: 'another-secret-value', Origins: 'http://stock.test:8080' });
  await press(page, 'Save secret');
  await expect(page.getByRole('list', { name: 'Secrets' })).toContainText('https://shop.test, http://stock.test:8080');

  await press(page, 'Remove SHOP_KEY', 'Remove');
  await expect(page.getByRole('heading', { name: 'No secrets yet' })).toBeVisible();
});

test('a secret names its tools, warns before removal, and says when it has no origin', async ({
  page,
  signedIn: { api },
}) => {
  await api('POST', '/api/tools/stock/import', {
    curl: "curl '{{baseUrl}}/stock' -H 'X-Api-Key: k9Xw2LmQ7vTz4RbN8cYp'",
  });
  await page.goto('/settings/secrets');
  const row = page.getByRole('list', { name: 'Secrets' }).getByRole('listitem');
  await expect(row).toContainText('No origin');
  await expect(row).toContainText('Used by stock');
  await row.getByRole('button', { name: /^Remove/ }).click();
  await expect(page.getByRole('dialog')).toContainText('Used by stock. Tool calls that read it are refused');
});

test('an OAuth2 client is stored with either grant, and never shown', async ({ page, signedIn: _ }) => {
  const save = async () => {
    const request = page.waitForRequest((sent) => sent.method() === 'PUT');
    await press(page, 'Save secret');
    await expect(page.getByRole('dialog')).toBeHidden();
    return (await request).postDataJSON().oauth2;
  };
  const client = { tokenUrl: 'https://auth.shop.test/token', clientId: 'bridle' };
  const typed = { 'Token URL': client.tokenUrl, 'Client id': client.clientId };
  await page.goto('/settings/secrets');
  await press(page, 'Add secret');
  await page.getByRole('radio', { name: 'OAuth2 client' }).click();
  await fill(page, { Name: 'SHOP', ...typed, 'Client secret': 'hush', Scope: 'read write', Origins: 'shop.test' });
  expect(await save()).toEqual({ ...client, clientSecret: 'hush', scope: 'read write', sendAs: 'basic' });
  await expect(page.getByRole('list', { name: 'Secrets' })).toContainText('OAuth2 client');

  await press(page, 'Replace SHOP');
  await expect(page.getByRole('dialog')).toContainText('no new version');
  await expect(page.getByLabel('Client secret')).toBeEmpty();
  for (const name of ['Refresh token', 'Form body']) await page.getByRole('radio', { name }).click();
  await fill(page, { ...typed, 'Refresh token': 'again' });
  expect(await save()).toEqual({ ...client, refreshToken: 'again', sendAs: 'body' });
});

test('mail is set up with an awkward password, tested, and used @own-server', async ({ page, signedIn: { api } }) => {
  const login = { user: 'ada@shop.test', password: 'p@ss:w/rd#100%?' };
  const smtp = await startSmtpServer({ login });
  try {
    await page.goto('/settings/mail');
    await press(page, 'Set up mail');
    await fill(page, { Host: '127.0.0.1', Port: new URL(smtp.url).port, From: 'Shop <shop@shop.test>' });
    await fill(page, { User: login.user, Password: login.password });
    await press(page, 'Save', 'Test connection');
    // This server cannot encrypt, which the default security requires.
    await expect(page.getByRole('alert')).toContainText('STARTTLS');
    expect(smtp.logins).toEqual([]);

    await press(page, 'Edit the mail server');
    await expect(page.getByLabel('User')).toHaveValue(login.user);
    await page.getByRole('radio', { name: 'Optional' }).click();
    await fill(page, { Password: login.password });
    await press(page, 'Save', 'Test connection');
    await expect(page.getByText('The mail server accepted the connection.')).toBeVisible();
    expect(smtp.logins).toEqual([false]);
    await page.reload();
    await expect(page.getByText('Plain text allowed')).toBeVisible();

    await api('POST', '/api/tools/send_email/test', { arguments: { to: 'bo@shop.test', subject: 'Hi', text: 'Hi' } });
    expect(smtp.messages).toMatchObject([{ from: 'shop@shop.test', to: ['bo@shop.test'] }]);
  } finally {
    await smtp.close();
  }
});

test('someone who is no admin cannot change the mail server @own-server', async ({
  page,
  bridle,
  signedIn: { api },
}) => {
  await api('PUT', '/api/mail', { url: 'smtp://mail.test:25', from: 'shop@shop.test' });
  await bridle.cli(['user', 'add', 'bo@shop.test', '--password-stdin'], 'a long password');
  await page.context().clearCookies();
  await page.goto('/settings/mail');
  await fill(page, { Email: 'bo@shop.test', Password: 'a long password' });
  await press(page, 'Sign in');
  const server = page.getByRole('list', { name: 'Mail server' });
  await expect(server).toContainText('Only an admin can change this');
  await expect(server.getByRole('button')).toHaveCount(0);
});

test('a full key is shown once, and works until it is revoked', async ({ page, bridle, signedIn: _ }) => {
  await page.goto('/settings/keys');
  await press(page, 'New key');
  await page.getByRole('radio', { name: 'Do everything' }).click();
  await fill(page, { Name: 'Deploy' });
  await press(page, 'Create key');
  const key = await page.getByRole('region', { name: 'New key' }).locator('pre').innerText();
  const call = () => fetch(`${bridle.url}/api/flows`, { headers: { authorization: `Bearer ${key}` } });
  expect((await call()).status).toBe(200);

  await page.reload();
  await page.getByRole('button', { name: /^Revoke Deploy/ }).click();
  expect(await page.content()).not.toContain(key);
  await press(page, 'Revoke');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await call()).status).toBe(401);
});

test('the password and the theme are changed', async ({ page, signedIn }) => {
  await page.goto('/settings/account');
  await page.getByRole('radio', { name: 'Dark' }).click();
  const password = 'a brand new password';
  await fill(page, { 'Current password': signedIn.password, 'New password': password });
  await fill(page, { 'Repeat the new password': password });
  await press(page, 'Change password');
  await expect(page.getByText('Your password is changed')).toBeVisible();

  await press(page, 'Account');
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await fill(page, { Email: signedIn.email, Password: password });
  await press(page, 'Sign in');
  await expect(page).toHaveURL('/flows');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});
