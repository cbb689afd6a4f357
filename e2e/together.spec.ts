import type { Browser, Page } from '@playwright/test';
import type { Api } from './support/account.ts';
import { signIn } from './support/browser.ts';
import { canvasNode, expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';
import type { Bridle } from './support/test-server.ts';

const BO = { email: 'bo@example.com', password: 'a long test password', key: '' };

const sketch = {
  format: 1,
  name: 'Sketch',
  nodes: [
    { id: 'start', kind: 'start', position: { x: 0, y: 100 } },
    { id: 'first', kind: 'respond', config: { value: 'one' }, position: { x: 300, y: 0 } },
    { id: 'second', kind: 'respond', config: { value: 'two' }, position: { x: 300, y: 200 } },
  ],
  edges: ['first', 'second'].map((to) => ({ from: 'start', to })),
};

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const saveState = (page: Page) => page.getByRole('status', { name: 'Save state' });
const output = (page: Page) => page.getByLabel('Output', { exact: true });
const values = async (api: Api) =>
  (await api<{ flow: typeof sketch }>('GET', '/api/flows/sketch')).flow.nodes.flatMap(
    ({ config }) => config?.value ?? [],
  );

async function type(page: Page, id: string, text: string): Promise<void> {
  await openNode(page, id);
  await output(page).fill(text);
}

/** Adds Bo to the workspace, and opens the sketch in a browser of Bo's own. */
async function addBo(browser: Browser, bridle: Bridle, api: Api, role: string) {
  await api('PUT', '/api/flows/sketch', sketch);
  await bridle.cli(['user', 'add', BO.email, '--password-stdin'], BO.password);
  const [workspace] = (await api<{ items: { id: string }[] }>('GET', '/api/workspaces')).items;
  const member = `/api/workspaces/${workspace?.id}/members/${BO.email}`;
  await api('PUT', member, { role });
  const context = await browser.newContext();
  await signIn(context, bridle.url, BO);
  const flows = `${bridle.url}/w/${workspace?.id}/flows`;
  const bo = await context.newPage();
  await bo.goto(`${flows}/sketch`);
  return { bo, member, flows, workspace: `/api/workspaces/${workspace?.id}` };
}

test('two people see each other, and each other’s edits, and lose none of their own @own-server', async ({
  page,
  context,
  browser,
  bridle,
  signedIn: { api, email },
}) => {
  test.slow();
  const { bo, flows } = await addBo(browser, bridle, api, 'editor');
  await page.goto('/flows/sketch');
  await expect(button(page, `Also here: ${BO.email}`)).toBeVisible();
  await expect(button(bo, `Also here: ${email}`)).toBeVisible();

  // The caret stays by its letters, though Bo writes before it and renames the node.
  await type(page, 'first', 'head tail');
  await expect(canvasNode(bo, 'first')).toContainText('head tail');
  for (const _letter of 'tail') await page.keyboard.press('ArrowLeft');
  await type(bo, 'first', 'Bo: head tail');
  await bo.getByLabel('Id', { exact: true }).fill('renamed');
  await bo.keyboard.press('Enter');
  await expect(page.getByLabel('Id', { exact: true })).toHaveValue('renamed');
  await page.keyboard.type('mid ');
  await expect(output(bo)).toHaveValue('Bo: head mid tail');

  await type(bo, 'second', 'by Bo');
  await expect(canvasNode(page, 'second')).toContainText('by Bo');
  await button(page, 'Undo').click();
  await expect.poll(() => values(api)).toEqual(['Bo: head tail', 'by Bo']);

  // Both edit while one has no network.
  await context.setOffline(true);
  await output(page).fill('offline');
  await expect(saveState(page)).toHaveText('Not saved, retrying');
  await output(bo).fill('meanwhile');
  await expectSaved(bo);
  await context.setOffline(false);
  await expect(canvasNode(page, 'second')).toContainText('meanwhile');
  await expect(canvasNode(bo, 'renamed')).toContainText('offline');

  // What arrives behind the dialog is not published unseen.
  await button(page, 'Publish v1').click();
  await expect(button(page, 'Publish')).toBeEnabled();
  await bo.getByLabel('Flow name').fill('Renamed by Bo');
  await bo.keyboard.press('Enter');
  await expect(page).toHaveTitle(/Renamed by Bo/);
  await button(page, 'Publish').click();
  await expect(page.getByRole('dialog')).toContainText('changed elsewhere, so nothing was done');
  await button(page, 'Publish').click();
  await button(page, 'Done').click();
  await expect(bo.getByText(`${email} published v1.`, { exact: true })).toBeVisible();
  await expect(button(bo, 'Publish v2')).toBeVisible();

  // A beacon says so: a tab that only falls silent stays for longer than this waits.
  await bo.goto(flows);
  await expect(button(page, /^Also here/)).toBeHidden({ timeout: 8000 });
  const row = bo.getByRole('row', { name: /Renamed by Bo/ });
  await expect(row.getByRole('cell').nth(3)).toContainText(BO.email);
  await expect(row.getByRole('cell').nth(4)).toContainText(email);
  await button(bo, 'Actions for Renamed by Bo').click();
  await bo.getByRole('menuitem', { name: 'Delete' }).click();
  await button(bo, 'Delete flow').click();
  await expect(saveState(page)).toHaveText('Not saved: this flow was deleted');
  await bo.context().close();
});

test('a viewer reads and changes nothing, and a role changes under an open designer @own-server', async ({
  page,
  browser,
  bridle,
  signedIn: { api },
}) => {
  const { bo, member, workspace } = await addBo(browser, bridle, api, 'viewer');
  const writes: string[] = [];
  bo.on('request', (request) => request.method() !== 'GET' && writes.push(request.url().replace(/.*\//, '')));
  await expect(saveState(bo)).toHaveText('Read-only');
  await openNode(bo, 'first');
  await expect(output(bo)).toBeDisabled();
  for (const key of ['Delete', 'n', 'a', 'ArrowDown', 'ControlOrMeta+d', 'ControlOrMeta+x', 'ControlOrMeta+v'])
    await bo.keyboard.press(key);
  await canvasNode(bo, 'second').dragTo(canvasNode(bo, 'start'));
  for (const name of ['Test run', 'Chat with the draft', 'Publish v1']) await expect(button(bo, name)).toBeDisabled();

  await page.goto('/flows/sketch');
  await type(page, 'first', 'news');
  await expect(canvasNode(bo, 'first')).toContainText('news');
  await expect(bo.locator('.react-flow__node')).toHaveCount(3);
  expect(new Set(writes)).toEqual(new Set(['presence']));

  await api('PATCH', workspace, { onlyOwnersPublish: true });
  await api('PUT', member, { role: 'editor' });
  await expect(saveState(bo)).toHaveText('Saved', { timeout: 20_000 });
  await type(bo, 'second', 'now an editor');
  await expect(canvasNode(page, 'second')).toContainText('now an editor');
  await button(bo, 'Publish v1').click({ force: true });
  await expect(bo.getByRole('tooltip')).toContainText('only owners may change what is live');

  await api('DELETE', member);
  await expect(button(page, /^Also here/)).toBeHidden();
  await expect(canvasNode(bo, 'first')).toBeHidden();
  await bo.context().close();
});
