import { startFakeProvider } from '@bridle/models/testing';
import { acceptInvite, apiAt } from './support/account.ts';
import { publish } from './support/answering-flow.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { ownWorkspace } from './support/team.ts';

const asking = {
  format: 1,
  name: 'Asking',
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    { id: 'helper', kind: 'agent', config: { model: 'team/any', prompt: 'Go' } },
  ],
  edges: [{ from: 'start', to: 'helper' }],
};

test('an admin caps a workspace’s credits and tokens, and its members see it @own-server', async ({
  page,
  browser,
  bridle,
  signedIn: { api },
}) => {
  const model = await startFakeProvider('openai-compatible', () => ({
    text: 'Hi',
    usage: { input: 900, output: 300 },
  }));
  await api('PUT', '/api/providers/team', { kind: 'openai-compatible', baseUrl: model.baseUrl });
  await api('PUT', '/api/providers/team/sharing', { shared: true });
  const ann = await browser.newPage({ baseURL: bridle.url });
  const { link } = await api<{ link: string }>('POST', '/api/invites', { email: 'ann@example.com' });
  const asAnn = apiAt(bridle.url, (await acceptInvite(ann.request, link, 'ann@example.com')).key);
  await asAnn('POST', '/api/workspaces', { name: 'Support' });
  await publish(asAnn, 'asking', asking);
  await asAnn('POST', '/run/asking', {});
  await model.close();

  const dialog = page.getByRole('dialog').last();
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  const balance = page.getByRole('figure', { name: 'Balance' });
  await page.goto('/settings/caps');
  await page.getByLabel('Search workspaces').fill('ann@');
  await expect(page.getByRole('row')).toHaveText([/Workspace/, /No cap.*1,200 on team/, /Support.*Owned by ann/]);
  await page.getByRole('button', { name: 'Manage ann@example.com' }).click();

  await press('Set a cap');
  await dialog.getByLabel('Credits in all').fill('1.5');
  await press('Save cap');
  await expect(dialog.getByRole('alert')).toContainText('whole number');
  await dialog.getByLabel('Credits in all').fill('2,000');
  await page.context().setOffline(true);
  await press('Save cap');
  await expect(dialog).toContainText('The server did not answer');
  await page.context().setOffline(false);
  await press('Save cap');
  await expect(balance).toContainText('2,000');
  for (const [credits, after] of [
    ['500', '2,500'],
    ['70', '2,570'],
  ] as const) {
    await press('Grant credits');
    await dialog.getByLabel('Credits to add').fill(credits);
    await press('Grant');
    await expect(balance).toContainText(after);
  }
  await dialog.getByRole('button', { name: 'Take back' }).last().click();
  await expect(dialog).toContainText('The balance falls from 2,570 to 2,070.');
  const second = await page.context().newPage();
  await second.goto('/settings/caps');
  await second.getByRole('button', { name: 'Manage ann@example.com' }).click();
  await second
    .getByRole('row', { name: /\b500 Take back/ })
    .getByRole('button')
    .click();
  await press('Take back');
  await expect(dialog).toContainText('500 taken back by admin@example.com');
  // The other tab's question goes away once it hears of that.
  await second.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await expect(second.getByRole('figure', { name: 'Balance' })).toContainText('2,070');
  await second.close();
  await press('Set a cap on team');
  await dialog.getByLabel('Tokens a day').fill('1200');
  await dialog.getByLabel('Tokens a month').fill('50,000');
  await press('Save cap');
  await expect(dialog).toContainText('1,200 of 1,200 tokens Used up');
  await expect(dialog).toContainText('ann@example.com also owns Support, without all of these caps.');
  await expectAccessible(page, 'a workspace’s caps');
  await expect(asAnn('POST', '/run/asking', {})).rejects.toThrow(/402.*Settings → Caps/);

  await ann.goto('/usage/budgets');
  await expect(ann.getByRole('table', { name: 'Shared providers' })).toContainText('1,200 of 50,000 tokens');
  await expect(ann.getByRole('button', { name: 'Add budget' })).toBeEnabled();
  await ann.goto('/settings/audit');
  await expect(ann.getByRole('row', { name: /taken back/i })).toContainText('admin@example.com');
  await expect(ann.getByRole('link', { name: 'Caps' })).toHaveCount(0);

  await page.reload();
  await expect(page.getByRole('row', { name: /2,070.*capped/ })).toBeVisible();
  await page.getByRole('button', { name: 'Manage ann@example.com' }).click();
  for (const cap of ['Lift the cap on team', 'Lift the cap']) {
    await press(cap);
    await press('Lift');
    await expect(page.getByRole('heading', { name: /^Lift/ })).toHaveCount(0);
  }
  await expect(dialog).toContainText('1,200 tokens, no limit');
  expect(await asAnn('GET', '/api/credits')).toEqual({ balance: null, spent: 0 });

  // Budgets are for owners.
  const team = await ownWorkspace(api);
  await api('PUT', `/api/workspaces/${team}/members/ann@example.com`, { role: 'editor' });
  await api('PUT', '/api/budgets/customer/bo', { day: { credits: 5 } });
  await ann.goto(`/w/${team}/usage/budgets`);
  for (const name of ['Add budget', 'Edit the budget of bo', 'Remove the budget of bo'])
    await expect(ann.getByRole('button', { name })).toBeDisabled();
  await ann.close();
});
