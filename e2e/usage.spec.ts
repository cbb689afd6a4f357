import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { openNode } from './support/canvas.ts';
import { expect, flowAround, test } from './support/shop.ts';

const clock = flowAround('Clock', { id: 'now', kind: 'tool', config: { tool: 'date_time' } });
const broken = flowAround('Broken', { id: 'parse', kind: 'tool', config: { tool: 'json_parse', with: { text: '{' } } });
const as = (customer: string) => ({ 'bridle-customer': customer });

async function exported(page: Page): Promise<string> {
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  return readFile(await (await download).path(), 'utf8');
}

test('runs are charted, broken down, narrowed by the address, and exported', async ({ page, shop }) => {
  const total = (name: string) => page.getByRole('figure', { name }).getByRole('paragraph').first();
  const rows = (name: string) => page.getByRole('table', { name }).locator('tbody tr');
  await page.goto('/');
  await page.getByRole('link', { name: 'Usage' }).click();
  await expect(page.getByRole('heading', { name: 'No usage in this time' })).toBeVisible();

  await shop.publish('clock', clock);
  await shop.publish('broken', broken);
  for (const customer of ['ann', 'ann', 'bob']) await shop.run('clock', {}, as(customer));
  await shop.run('broken', {}, as('ann'));
  await page.getByRole('radio', { name: '24 hours' }).click();
  await expect(total('Credits')).toHaveText('4');
  await expect(total('Failures')).toHaveText('1');
  await expect(rows('Usage by flow')).toHaveText([/^Clock3030/, /^Broken1011/]);
  await page.getByLabel('Credits over time').focus();
  await expect(page.getByRole('figure', { name: 'Credits' }).getByRole('status')).toHaveText(/^\d\d:\d\d 0$/);
  await page.getByText('Show the charts as a table').click();
  await expect(rows('Usage over time')).toHaveCount(24);

  await page.getByRole('link', { name: 'Clock' }).click();
  await page.getByRole('radio', { name: 'Customer' }).click();
  await expect(rows('Usage by customer')).toHaveText([/^ann2020/, /^bob1010/]);
  await page.getByRole('link', { name: 'bob' }).click();
  await page.getByRole('radio', { name: 'Tool' }).click();
  await page.reload();
  await expect(rows('Usage by tool')).toHaveText(['date_time10']);
  expect(await exported(page)).toMatch(/"at","tool",.*\r\n"[^"]+","date_time",1,0,0,0,\r\n$/);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows('Usage by tool')).toHaveText(['date_time30', 'json_parse10']);

  await page.getByRole('link', { name: 'Ledger' }).click();
  await expect(rows('Ledger')).toHaveText([/Broken.*ann/, /Clock.*bob/, /Clock.*ann/, /Clock.*ann/]);
  expect((await exported(page)).match(/"run_\w+"/g)).toHaveLength(4);

  await page.goto('/usage?flow=gone');
  await expect(page.getByRole('alert')).toContainText('gone');
});

test('budgets that are set in the app stop runs', async ({ page, shop, signedIn: { api } }) => {
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const outcome = async (customer: string) => {
    const run = await api<{ error?: { detail: string } }>(
      'GET',
      `/api/runs/${await shop.run('clock', {}, as(customer))}`,
    );
    return run.error?.detail ?? 'ran';
  };
  async function add(kind: string, limit: string, amount: string) {
    await button('Add budget').click();
    await page.getByRole('radio', { name: kind }).click();
    await page.getByLabel(limit).pressSequentially(amount);
  }
  async function save() {
    await button('Save budget').click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await shop.publish('clock', clock);
  await outcome('shop/ann');
  await page.goto('/usage/budgets');

  await add('A customer', 'Credits a month', '1.5');
  await expect(page.getByRole('alert')).toHaveText('Credits a month must be a whole number, such as 2000.');
  await page.getByLabel('Credits a month').fill('1');
  await page.getByLabel('Customer id').fill('shop/ann');
  await save();
  const ann = page.getByRole('row', { name: 'shop/ann' });
  await expect(ann).toContainText('1 of 1 credit Used up');
  expect(await outcome('shop/ann')).toContain('customer’s budget of 1 credit');
  await button('Edit the budget of shop/ann').click();
  await page.getByLabel('Credits a month').fill('5');
  await save();
  await expect(ann).toContainText('1 of 5 credits');

  await add('Every customer', 'Credits a run', '0');
  await save();
  expect([await outcome('shop/ann'), await outcome('bob')]).toEqual([
    'ran',
    expect.stringContaining('0 credits a run'),
  ]);
  await add('Every customer', 'Credits a run', '9');
  await button('Save budget').click();
  await expect(page.getByRole('alert')).toContainText('already such a budget');
  await button('Cancel').click();
  await button('Remove the budget of Every customer').click();
  await button('Remove').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await outcome('bob')).toBe('ran');

  await add('A key', 'Credits a month', '1,000,000');
  await page.getByRole('combobox', { name: 'Key' }).click();
  await page.getByRole('option').click();
  await save();
  await expect(page.getByRole('row', { name: 'Key' })).toContainText('3 of 1,000,000 credits');

  await page.goto('/flows/clock');
  const panel = await openNode(page, 'start');
  await panel.getByLabel('Tokens a day').fill('7');
  await panel.getByLabel('Credits a run').fill('0');
  await panel.getByLabel('Tokens a day').clear();
  const saved = () => api<{ flow: { nodes: { config: object }[] } }>('GET', '/api/flows/clock');
  await expect.poll(async () => (await saved()).flow.nodes[0]?.config).toEqual({ budget: { run: { credits: 0 } } });
  await api('POST', '/api/flows/clock/publish', {});
  expect(await outcome('bob')).toContain('flow’s budget of 0 credits a run');
});
