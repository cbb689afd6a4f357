import { addAccount } from './support/account.ts';
import { signIn } from './support/browser.ts';
import { expect, type SignedIn, test } from './support/fixtures.ts';

async function publishAskingFlow({ api }: SignedIn, slug: string): Promise<void> {
  await api('PUT', `/api/flows/${slug}`, {
    format: 1,
    name: 'Asking',
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'clock', kind: 'tool', config: { tool: 'date_time', with: {}, approval: 'always' } },
      { id: 'reply', kind: 'respond', config: { value: '{{ clock }}' } },
    ],
    edges: [
      { from: 'start', to: 'clock' },
      { from: 'clock', to: 'reply' },
    ],
  });
  await api('POST', `/api/flows/${slug}/publish`);
}

test('a key is limited to chosen flows, expires, shows its last use, and is rotated', async ({
  page,
  bridle,
  signedIn,
}) => {
  for (const slug of ['one', 'two', 'three']) await publishAskingFlow(signedIn, slug);
  await page.goto('/settings/keys');
  await page.getByRole('button', { name: 'New key' }).click();
  await page.getByLabel('Name').fill('Website');
  await page.getByRole('button', { name: 'Create key' }).click();
  await expect(page.getByRole('alert')).toHaveText('Choose at least one flow or tool.');
  for (const slug of ['one', 'two']) await page.getByRole('checkbox', { name: `Asking (${slug})` }).click();
  await page.getByRole('combobox', { name: 'Expires' }).click();
  await page.getByRole('option', { name: 'In 30 days' }).click();
  await page.getByRole('button', { name: 'Create key' }).click();

  const key = await page.getByRole('region', { name: 'New key' }).locator('pre').innerText();
  const row = page.getByRole('listitem').filter({ hasText: 'Website' });
  await expect(row).toContainText(/Runs one, two.*Never used · Expires/);
  const call = async (slug: string, secret = key) =>
    (await fetch(`${bridle.url}/run/${slug}`, { method: 'POST', headers: { authorization: `Bearer ${secret}` } }))
      .status;
  expect([await call('one'), await call('two'), await call('three')]).toEqual([202, 202, 404]);
  await page.reload();
  await expect(row).toContainText('Last used');

  await row.getByRole('button', { name: 'Rotate' }).click();
  await page.getByRole('combobox', { name: 'The old secret stops working' }).click();
  await page.getByRole('option', { name: 'In 1 hour' }).click();
  await page.getByRole('button', { name: 'Rotate key' }).click();
  const rotated = await page.getByRole('region', { name: 'New key' }).locator('pre').innerText();
  expect([rotated === key, await call('one', rotated), await call('one')]).toEqual([false, 202, 202]);
  await page.reload();
  await expect(row).toContainText(new RegExp(`${rotated.slice(0, 10)}.*Expires.*The old secret works until`));
  await row.getByRole('button', { name: 'Rotate' }).click();
  await page.getByRole('button', { name: 'Rotate key' }).click();
  await expect(row).not.toContainText('The old secret');
  expect([await call('one', rotated), await call('one')]).toEqual([401, 401]);
});

test('an approver decides in their own inbox, and the audit log says so @own-server', async ({
  page,
  browser,
  bridle,
  signedIn,
}) => {
  const ann = await addAccount({ dataDir: bridle.dataDir, env: {} }, 'ann@example.com');
  await publishAskingFlow(signedIn, 'asking');
  await page.goto('/flows/asking/endpoint');
  await page.getByLabel('Add an approver').fill('nobody@example.com');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('There is no account for nobody@example.com');
  await page.getByLabel('Add an approver').fill(ann.email);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Approvers' })).toHaveText(ann.email);
  for (const _ of [1, 2]) await signedIn.api('POST', '/run/asking', {});

  const inbox = await browser.newPage();
  await signIn(inbox.context(), bridle.url, ann);
  await inbox.goto(`${bridle.url}/approvals`);
  const rows = inbox.getByRole('row').filter({ hasText: signedIn.email });
  await expect(rows).toHaveCount(2);
  await expect(rows.getByRole('link')).toHaveCount(0);
  await rows.first().getByRole('button', { name: 'Review' }).click();
  await inbox.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(inbox.getByRole('dialog')).toBeHidden();
  await expect(rows).toHaveCount(1);

  await page.getByRole('button', { name: `Remove ${ann.email}` }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(inbox.getByText('Nothing is waiting')).toBeVisible();
  await inbox.close();

  await page.goto('/settings/audit');
  await expect(page.getByRole('row', { name: /flow published/i })).toContainText('Version 1');
  await page.getByRole('combobox', { name: 'Topic' }).click();
  await page.getByRole('option', { name: 'Approvals' }).click();
  await expect(page.locator('tbody tr')).toHaveText([/ann@example.com.*approval approved.*asking: clock/]);
});
