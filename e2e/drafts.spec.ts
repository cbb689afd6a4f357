import type { Page } from '@playwright/test';
import type { Api } from './support/account.ts';
import { canvasNode, expectSaved, openNode, stayBehind } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

const sketch = (first = 'one', second = 'two') => ({
  format: 1,
  name: 'Sketch',
  nodes: [
    { id: 'start', kind: 'start' },
    { id: 'first', kind: 'respond', config: { value: first } },
    { id: 'second', kind: 'respond', config: { value: second } },
  ],
  edges: ['first', 'second'].map((to) => ({ from: 'start', to })),
});

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const saveState = (page: Page) => page.getByRole('status', { name: 'Save state' });
const stored = (api: Api, slug = 'sketch') =>
  api<{ liveVersion: number | null; flow: ReturnType<typeof sketch> }>('GET', `/api/flows/${slug}`);
const values = async (api: Api, slug?: string) =>
  (await stored(api, slug)).flow.nodes.flatMap(({ config }) => config?.value ?? []);

async function open(page: Page, api: Api): Promise<void> {
  await api('PUT', '/api/flows/sketch', sketch());
  await page.goto('/flows/sketch');
  await expectSaved(page);
}

async function type(page: Page, id: string, text: string): Promise<void> {
  await (await openNode(page, id)).getByLabel('Output', { exact: true }).fill(text);
}

test('two tabs merge, undo takes back one’s own edit, and a clash loses neither side', async ({
  page,
  context,
  signedIn: { api },
}) => {
  await open(page, api);
  const other = await context.newPage();
  await stayBehind(other);
  await other.goto('/flows/sketch');
  await expectSaved(other);
  await type(page, 'first', 'mine');
  await expectSaved(page);
  await type(other, 'second', 'theirs');
  await expect.poll(() => values(api)).toEqual(['mine', 'theirs']);
  await expect(canvasNode(other, 'first')).toContainText('mine');

  await expect(canvasNode(page, 'second')).toContainText('theirs');
  await openNode(page, 'first');
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => values(api)).toEqual(['one', 'theirs']);
  await expect(page.getByRole('button', { name: /^Undo/ })).toBeDisabled();

  await type(other, 'first', 'clashing');
  const dialog = other.getByRole('dialog', { name: 'This flow was changed elsewhere' });
  await expect(dialog.getByRole('region', { name: 'first' }).getByRole('deletion')).toHaveText('one');
  await expect(dialog.getByRole('region', { name: 'first' }).getByRole('insertion')).toHaveText('clashing');
  await button(other, 'Keep theirs').click();
  await expectSaved(other);
  await expect(canvasNode(other, 'first')).toContainText('one');
  expect(await values(api)).toEqual(['one', 'theirs']);
  await other.getByRole('button', { name: /^Undo/ }).click();
  await expect.poll(() => values(api)).toEqual(['clashing', 'theirs']);
});

test('a window that is behind runs and publishes nothing, and leaves a new flow of its name alone', async ({
  page,
  signedIn: { api },
}) => {
  await stayBehind(page);
  await open(page, api);
  for (const [opener, action] of [
    ['Test run', 'Run'],
    ['Publish v1', 'Publish'],
  ] as const) {
    await button(page, opener).click();
    await expect(button(page, action)).toBeEnabled();
    await api('PUT', '/api/flows/sketch', sketch(`before ${action}`));
    await button(page, action).click();
    await expect(page.getByRole('dialog')).toContainText('changed elsewhere, so nothing was done');
    await expect(canvasNode(page, 'first')).toContainText(`before ${action}`);
    if (action === 'Run') await button(page, 'Cancel').click();
  }
  expect(await api('GET', '/api/runs')).toMatchObject({ items: [] });
  expect((await stored(api)).liveVersion).toBeNull();
  await button(page, 'Publish').click();
  await button(page, 'Done').click();

  await page.route('**/draft', (route) => route.abort());
  await type(page, 'second', 'unsaved');
  await expect(saveState(page)).toHaveText('Not saved, retrying');
  await api('DELETE', '/api/flows/sketch');
  // As many saves as the deleted flow had, so that the revision alone cannot tell them apart.
  for (const value of ['a', 'b', 'new']) await api('PUT', '/api/flows/sketch', sketch(value));
  await page.unroute('**/draft');
  await expect(saveState(page)).toHaveText('Not saved: this flow was deleted');
  await button(page, 'Save as a new flow').click();
  await expect(page).toHaveURL(/sketch-2$/);
  expect(await values(api, 'sketch-2')).toEqual(['before Publish', 'unsaved']);
  expect(await values(api)).toEqual(['new', 'two']);
});

test('a name that is being typed outlasts a reload, and saving goes on after signing in again', async ({
  page,
  context,
  signedIn: { api, password },
}) => {
  await open(page, api);
  page.on('dialog', (dialog) => dialog.accept());
  await context.route('**/draft', (route) => route.abort());
  await (await openNode(page, 'first')).getByLabel('Id', { exact: true }).fill('typed');
  await expect(saveState(page)).toHaveText('Editing…');
  await page.reload();
  await expect(button(page, 'Restore them')).toBeVisible();
  await context.unroute('**/draft');
  await button(page, 'Restore them').click();
  await expect.poll(async () => (await stored(api)).flow.nodes[1]?.id).toBe('typed');

  await context.clearCookies();
  await page.getByLabel('Flow name').fill('Signed out');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Your session has ended' }).getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
  await expectSaved(page);
  expect((await stored(api)).flow.name).toBe('Signed out');
});

test('offline, what cannot be loaded says so, and the editor stays', async ({ page, context, signedIn: { api } }) => {
  await open(page, api);
  await openNode(page, 'first');
  await context.setOffline(true);
  await type(page, 'first', 'offline');
  const notice = page.getByRole('alert').filter({ hasText: 'The server could not be reached' });
  await button(page, 'Publish v1').click();
  await expect(notice).toBeVisible();
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Versions' }).click();
  await expect(notice).toBeVisible();
  await button(page, 'Chat with the draft').click();
  await expect(canvasNode(page, 'first')).toContainText('offline');
  await expect(notice).toBeVisible();
  await button(page, 'Close the chat').click();
  await expect(notice).toBeHidden();

  await context.setOffline(false);
  await expectSaved(page);
  expect(await values(api)).toEqual(['offline', 'two']);
  await page.getByRole('link', { name: 'Versions' }).click();
  const loaded = page.getByText('No versions yet');
  await expect(notice.or(loaded)).toBeVisible();
  // Some browsers remember a failed import.
  if (await notice.isVisible()) await button(page, 'Try again').click();
  await expect(loaded).toBeVisible();
});

test('edits that 0.1.0 kept are restored, and replace later work only by choice', async ({
  page,
  signedIn: { api },
}) => {
  await open(page, api);
  const { flow, revision } = await api<{ flow: object; revision: number }>('GET', '/api/flows/sketch');
  async function restoreKept(name: string): Promise<void> {
    await page.evaluate(
      (text) => {
        const account = localStorage.getItem('bridle.owner');
        localStorage.clear();
        localStorage.setItem(`bridle:unsaved:${account}:sketch:1-2`, text);
      },
      JSON.stringify({ flow: { ...flow, name }, revision, keptAt: 1 }),
    );
    await page.reload();
    await button(page, 'Restore them').click();
  }
  await restoreKept('Kept');
  await expect.poll(async () => (await stored(api)).flow.name).toBe('Kept');
  await type(page, 'second', 'later');
  await expect.poll(() => values(api)).toEqual(['one', 'later']);

  await restoreKept('Kept long ago');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('cannot be merged');
  await expect(dialog.getByRole('region', { name: 'second' }).getByRole('deletion')).toHaveText('later');
  await button(page, 'Keep mine').click();
  await expect.poll(() => values(api)).toEqual(['one', 'two']);
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect.poll(() => values(api)).toEqual(['one', 'later']);
});

test('undo takes back a pasted API tool after a merge', async ({ page, signedIn: { api } }) => {
  await api('POST', '/api/tools/order/import', { curl: 'curl https://a.example/order' });
  await api('PATCH', '/api/tools/order', { description: 'Reads an order.' });
  for (const step of ['review', 'publish']) await api('POST', `/api/tools/order/${step}`, {});
  await open(page, api);
  await page.getByRole('button', { name: 'Add node' }).click();
  await expect(page.getByRole('option', { name: 'order', exact: true })).toBeVisible();
  const clip = { ...sketch(), nodes: [{ id: 'order', kind: 'tool', config: { tool: 'order' } }], edges: [] };
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, JSON.stringify(clip));
  await expect.poll(async () => (await stored(api)).flow.nodes).toHaveLength(4);
  await expectSaved(page);

  await api('PUT', '/api/flows/sketch', { ...(await stored(api)).flow, name: 'Theirs' });
  await expect(page.getByLabel('Flow name')).toHaveValue('Theirs');
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect.poll(async () => (await stored(api)).flow).toMatchObject({ name: 'Theirs', nodes: sketch().nodes });
});

test('a node that one tab renames and moves takes the other tab’s edits', async ({
  page,
  context,
  signedIn: { api },
}) => {
  await open(page, api);
  const other = await context.newPage();
  await stayBehind(other);
  await other.goto('/flows/sketch');
  await expectSaved(other);
  const id = (await openNode(page, 'first')).getByLabel('Id', { exact: true });
  await id.fill('reply');
  await id.press('Enter');
  await expectSaved(page);
  const place = async () => (await stored(api)).flow.nodes[1].position;
  const before = await place();
  await canvasNode(page, 'reply').press('ArrowRight');
  await expect.poll(place).not.toEqual(before);
  await type(other, 'first', 'theirs');
  await expect.poll(() => values(api)).toEqual(['theirs', 'two']);
  await expect(other.getByLabel('Id', { exact: true })).toHaveValue('reply');
  expect((await stored(api)).flow.edges.map(({ to }) => to)).toEqual(['reply', 'second']);
});
