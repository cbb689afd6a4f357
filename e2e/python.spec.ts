import { startServer } from '@bridle/egress/testing';
import type { Page } from '@playwright/test';
import { oneAgent, tool } from '../apps/server/src/testing/flows.ts';
import type { Api } from './support/account.ts';
import { canvasNode, expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } });
// The first check of each test waits for Python to start.
const onceStarted = { timeout: 20_000 };

const half = 'def run(price: int) -> float:\n    """Halves a price."""\n    return price / 2\n';
const save = (api: Api, source: string) => api('PUT', '/api/tools/half', { kind: 'python', source });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

function addFlow(api: Api, version?: number) {
  return api('POST', '/api/flows', {
    format: 1,
    name: 'Sale',
    nodes: [
      { id: 'start', kind: 'start' },
      { id: 'half', kind: 'tool', config: { tool: 'half', version, with: { price: 12 } } },
      { id: 'respond', kind: 'respond', config: { value: '{{ half }}' } },
    ],
    edges: [
      { from: 'start', to: 'half' },
      { from: 'half', to: 'respond' },
    ],
  });
}

test('a tool is written, checked, tested, saved and deleted', async ({ page, signedIn: _ }) => {
  const prices = await startServer((_request, response) => response.end('0'));
  await page.goto('/tools');
  await page.getByRole('link', { name: 'New Python tool' }).click();
  await page.getByLabel('Name').fill('share');
  const source = page.getByLabel('Source', { exact: true });
  await source.fill('def run():\n    import subprocess\n');
  await expect(page.getByRole('alert')).toContainText(/Line 2: .*subprocess/, onceStarted);
  await expect(page.locator('.cm-line:has(.cm-lintRange-error)')).toHaveText('import subprocess');

  await source.fill(`from urllib.request import urlopen
def run(total: int = 6):
    """Shares a total out."""
    print("asking")
    return total / int(urlopen("${prices.url}/people").read())
`);
  await expect(page.getByRole('region', { name: 'About the tool' })).toContainText('Shares a total out.');
  const panel = page.getByRole('complementary', { name: 'Test' });
  await expect(panel.getByLabel('Arguments')).toHaveValue(/"total": 6/);
  await button(page, 'Run test').click();
  await expect(panel.getByRole('region', { name: 'Traceback' })).toContainText('ZeroDivisionError', onceStarted);
  await expect(panel.getByRole('region', { name: 'Printed' })).toContainText('asking');
  await expect(panel.getByRole('region', { name: 'Requests' })).toContainText(/GET .*\/people.*200/);
  await expect(page.locator('.cm-line:has(.cm-lintRange-error)')).toContainText('return total');
  await prices.close();

  await panel.getByRole('link', { name: 'Open run' }).click();
  await expect(page.getByRole('dialog')).toContainText('Leave without saving?');
  await button(page, 'Cancel').click();
  const runPath = String(await panel.getByRole('link', { name: 'Open run' }).getAttribute('href'));
  await button(page, 'Save v1').click();
  await expect(page).toHaveURL(/\/tools\/python\/share$/);
  await expect(button(page, 'Save v2')).toBeDisabled();
  await button(page, 'Delete tool').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('None yet.')).toBeVisible();

  await page.goto(`${runPath}?step=share`);
  await expect(page.getByRole('region', { name: 'Traceback' })).toContainText('line 5');
});

test('a save asks before it breaks a flow, loses no other save, and can be taken back', async ({
  page,
  signedIn: { api },
}) => {
  await save(api, half);
  await addFlow(api);
  const script = [{ calls: [{ tool: 'half', arguments: { price: 12 } }] }, { text: 'Halved' }];
  await api('PUT', '/api/flows/clerk', { ...oneAgent({ script }, { half: tool('half', {}) }), name: 'Clerk' });
  await page.goto('/tools');
  await page.getByRole('link', { name: /^half/ }).click();
  const source = page.getByLabel('Source', { exact: true });
  await source.fill(half.replaceAll('price', 'cost'));
  await expect(page.getByRole('list', { name: 'Flows that would break' })).toContainText('Sale');
  await expect(page.getByRole('listitem').filter({ hasText: 'Clerk' })).toContainText(
    'Turn 1 of its script calls half',
  );

  await save(api, half.replace('/ 2', '* 0.5'));
  await button(page, 'Save v2').click();
  await button(page, 'Save anyway').click();
  await button(page, 'carry on from v2').waitFor();
  await button(page, 'carry on from v2').click();
  await button(page, 'Save v3').click();
  await button(page, 'Save anyway').click();

  await page.getByRole('tab', { name: 'Versions (3)' }).click();
  await button(page, 'View v2').click();
  await button(page, 'Restore').click();
  await expect(source).toContainText('price * 0.5');
  await button(page, 'Save v4').click();
  await expect(button(page, 'Save v5')).toBeDisabled();
  await button(page, 'Delete tool').click();
  await expect(page.getByRole('dialog', { name: 'half is in use' })).toContainText('SaleDraft: follows the latest');
});

test('a pinned node shows what a newer version changes, and is rebound in a click', async ({
  page,
  signedIn: { api },
}) => {
  await save(api, half);
  await addFlow(api, 1);
  await save(api, half.replace('/ 2', '/ 3'));
  await page.goto('/flows/sale');
  await expect(canvasNode(page, 'half').getByRole('img', { name: 'v1, and v2 is newer' })).toBeVisible();
  const panel = await openNode(page, 'half');
  await expect(panel.getByRole('region', { name: 'Changes' })).toContainText('+    return price / 3');
  await button(page, 'Use v2').click();
  await expectSaved(page);
  await button(page, 'Test run').click();
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText('Output4', onceStarted);
});
