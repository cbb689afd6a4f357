import type { Page } from '@playwright/test';
import { answeringFlow } from './support/answering-flow.ts';
import { canvasNode, expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const inBrowser = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

test('edits that are restored after a save whose answer was lost add their node once', async ({
  page,
  signedIn: { api },
}) => {
  const sets = async () =>
    (await api('GET', '/api/flows/answer')).flow.nodes.flatMap(({ id, kind, config }) =>
      kind === 'set' ? `${id} ${config.value}` : [],
    );
  await api('PUT', '/api/flows/answer', answeringFlow('Hello'));
  await page.goto('/flows/answer');
  await page.route('**/draft', async (route) => {
    if ((await sets()).length === 0) await route.fetch();
    await route.abort();
  });
  await page.getByRole('option', { name: 'Set', exact: true }).click();
  await expect.poll(sets).toHaveLength(1);
  await page.getByLabel('Value', { exact: true }).fill('later');
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  // What is done while the offer stands must not hide that the save had arrived.
  await canvasNode(page, 'set').press('Enter');
  await page.keyboard.press('Shift+ArrowDown');
  await button(page, 'Restore them').click();
  await expect.poll(sets).toEqual(['set later']);
});

test('edits that 0.1.0 kept for another account are sealed, and come back to it @own-server', async ({
  page,
  context,
  bridle,
  signedIn: { api },
}) => {
  const credentials = { email: 'bo@example.com', password: 'a long password' };
  await bridle.cli(['user', 'add', credentials.email, '--password-stdin'], credentials.password);
  const firstSession = await context.cookies();
  const { id } = await (await page.request.post('/api/auth/sign-in/email', { data: credentials })).json();
  const saved = await page.request.put('/api/flows/answer', { data: answeringFlow('Hello') });
  const { revision } = await saved.json();
  await context.addCookies(firstSession);
  await api('PUT', '/api/flows/answer', answeringFlow('Mine'));
  await page.goto('/healthz');
  await page.evaluate(
    ([key, text]) => {
      localStorage.clear();
      localStorage.setItem(key, text);
    },
    [`bridle:unsaved:${id}:answer:1-2`, JSON.stringify({ flow: answeringFlow('private edit'), revision, keptAt: 1 })],
  );

  await page.goto('/flows/answer');
  await expectSaved(page);
  expect(await inBrowser(page)).not.toMatch(/private|answer/);
  await expect(button(page, 'Restore them')).toBeHidden();
  await button(page, 'Account').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByLabel('Email').fill(credentials.email);
  await page.getByLabel('Password').fill(credentials.password);
  await button(page, 'Sign in').click();
  await page.locator('a[href="/flows/answer"]').first().click();
  await button(page, 'Restore them').click();
  await expect((await openNode(page, 'respond')).getByLabel('Output', { exact: true })).toHaveValue('private edit');
  await expectSaved(page);
  expect(await inBrowser(page)).not.toContain('sealed');
});
