import { startServer } from '@bridle/egress/testing';
import { answeringFlow } from './support/answering-flow.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } });

test('a customer is added and edited field by field, and a tool sends those values', async ({
  page,
  signedIn: { api },
}) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const shop = await startServer((_, response) => response.end('{}'));
  try {
    const curl = `curl '${shop.url}/orders?customer_email=a@shop.test&customer_phone=5550100'`;
    const draft = await api<{ parameters: { id: string; in: string; name: string }[] }>(
      'POST',
      '/api/tools/orders/import',
      { curl },
    );
    const parameters = draft.parameters
      .filter((parameter) => parameter.in === 'query')
      .map(({ id, name }) => ({ id, class: 'customer', field: name.replace('customer_', '') }));
    await api('PATCH', '/api/tools/orders', { parameters });

    await page.goto('/customers');
    await button('Add customer').click();
    await page.getByLabel('Id', { exact: true }).fill('shop/ada 1');
    await page.getByLabel('Value of email').fill('ada@shop.test');
    await button('Add field').click();
    await page.keyboard.type('plan');
    await page.getByRole('textbox', { name: 'Value of new field 1' }).fill('gold');
    await button('Save customer').click();
    const row = page.getByRole('row', { name: 'shop/ada 1' });
    await expect(row).toContainText('emailplanLacks phone');

    await button('Add customer').click();
    await page.getByLabel('Id', { exact: true }).fill('shop/ada 1');
    await button('Save customer').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('There is already a customer');
    await button('Cancel').click();

    await button('Edit shop/ada 1').click();
    await expect(page.getByLabel('Value of email')).toBeEmpty();
    await expect(page.getByText('Needed by orders')).toBeVisible();
    await page.getByLabel('Value of phone').fill('5550199');
    await button('Remove plan').click();
    await button('Save customer').click();
    await expect(row.getByRole('cell').nth(1)).toHaveText('emailphone');

    await api('POST', '/api/tools/orders/test', { customer: 'shop/ada 1' });
    expect(shop.requests.map(({ url }) => url)).toEqual([
      '/orders?customer_email=ada%40shop.test&customer_phone=5550199',
    ]);
  } finally {
    await shop.close();
  }
});

test('customers are paged and searched', async ({ page, signedIn: { api } }) => {
  for (let number = 100; number < 155; number++) await api('PUT', `/api/customers/cus_${number}`, { fields: {} });
  await page.goto('/customers');
  const rows = page.getByRole('row', { name: 'cus_' });
  await expect(rows).toHaveCount(50);
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(rows).toHaveCount(55);
  await page.getByLabel('Search customers').fill('_15');
  await expect(rows).toHaveCount(5);
  await page.getByLabel('Search customers').fill('nobody');
  await expect(page.getByRole('heading', { name: 'No customer matches' })).toBeVisible();
});

for (const isStored of [true, false]) {
  test(`deleting a customer who is ${isStored ? '' : 'not '}stored erases their runs’ payloads`, async ({
    page,
    signedIn: { api },
  }) => {
    if (isStored) await api('PUT', '/api/customers/ada', { fields: { email: 'ada@shop.test' } });
    const { run } = await api<{ run: string }>('POST', '/api/tools/json_parse/test', {
      customer: 'ada',
      arguments: { text: '"a private note"' },
    });
    const history = async () => JSON.stringify(await api('GET', `/api/runs/${run}`));
    expect(await history()).toContain('a private note');

    await page.goto('/customers');
    await page.getByLabel('Search customers').fill('ada');
    await page.getByRole('button', { name: 'Delete ada' }).click();
    await expect(page.getByRole('dialog')).toContainText(isStored ? 'their stored values' : 'No values are stored');
    await page.getByRole('button', { name: 'Delete', exact: true }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByRole('row', { name: 'Not stored, but has runs' })).toBeVisible();
    expect(await history()).not.toContain('a private note');

    await page.getByRole('link', { name: 'Runs of ada' }).click();
    await expect(page.getByText('This run’s data was erased.').first()).toBeVisible();
    await page.goto(`/runs/${run}`);
    const details = page.getByRole('complementary', { name: 'Details' });
    await expect(details).toContainText('This run’s data was erased.');
    await expect(details).not.toContainText(/HTTP 200|null/);
  });
}

test('deleting a customer first names the test cases that go with them', async ({ page, signedIn: { api } }) => {
  await api('PUT', '/api/flows/answer', answeringFlow('Hello'));
  for (const [customer, name] of [
    ['ada', 'Late parcel'],
    ['ada', 'Wrong size'],
    ['bo', 'Refund'],
  ]) {
    await api('PUT', `/api/customers/${customer}`, { fields: {} });
    const { id } = await api('POST', '/api/flows/answer/test', { input: {}, customer });
    await expect.poll(() => api('GET', `/api/runs/${id}`)).toMatchObject({ status: 'succeeded' });
    await api('POST', '/api/flows/answer/tests', { run: id, name });
  }
  await page.goto('/customers');
  await page.getByRole('button', { name: 'Delete ada' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('This also deletes 2 test cases');
  await expect(dialog.getByRole('listitem')).toHaveText(['Late parcel in Answer', 'Wrong size in Answer']);
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(dialog).toBeHidden();
  expect(await api('GET', '/api/flows/answer/tests')).toMatchObject({ items: [{ name: 'Refund' }] });
});
