import { expectSaved, openNode } from './support/canvas.ts';
import { expect, flowAround, inspectorOn, test } from './support/shop.ts';

const timeZone = 'Pacific/Kiritimati';
test.use({ timezoneId: timeZone });

/** The day of a moment in the browser, as a date field takes it. */
const dayOf = (moment: string, daysLater = 0) =>
  new Date(Date.parse(moment) + daysLater * 86_400_000).toLocaleDateString('sv', { timeZone });

test('a failed run is found by its input, its error and its day, and replays stay out of the way', async ({
  page,
  shop,
  signedIn: { api },
}) => {
  const { history } = inspectorOn(page);
  const links = history.getByRole('link');
  const config = { tool: 'http_request', with: { url: `${shop.url}/orders/{{ input.order }}` } };
  await shop.publish('orders', flowAround('Orders', { id: 'fetch', kind: 'tool', config }));
  const failed = await shop.run('orders', { order: 'ORD-404' });
  const passed = await shop.run('orders', { order: 'ORD-7' }, { 'bridle-customer': 'bob' });
  await api('POST', '/api/flows/orders/tests', { run: passed, name: 'An order' });
  await api('POST', '/api/flows/orders/test-results', {});

  await page.goto('/');
  await expect(page.locator(`a[href$="/runs/${passed}"]`)).toBeVisible();
  await page.goto('/runs');
  await expect(links).toHaveText([/bob.*ORD-7/, /cus_20417abc.*404 Not Found\.\sNo such order/]);
  const error = links.getByText('No such order');
  expect(await error.evaluate((line) => line.scrollHeight - line.clientHeight)).toBe(0);
  await expect(page.getByRole('radio', { name: 'All' })).toHaveText(/2$/);
  await page.getByRole('button', { name: 'More filters' }).click();
  await page.getByLabel('Show replays').click();
  await page.reload();
  await expect(links).toHaveText([/Replay/, /ORD-7/, /404/]);
  await page.getByRole('button', { name: 'Clear the replays filter' }).click();

  for (const words of ['ord-404', 'no such']) {
    await page.getByLabel('Search runs').fill(words);
    await expect(links).toHaveText([/No such order/]);
    await page.getByLabel('Search runs').clear();
    await expect(links).toHaveCount(2);
  }

  const { startedAt } = await api<{ startedAt: string }>('GET', `/api/runs/${failed}`);
  const [from, to] = [page.getByLabel('From', { exact: true }), page.getByLabel('To', { exact: true })];
  await page.getByRole('combobox', { name: 'Time' }).click();
  await page.getByRole('option', { name: 'Dates' }).click();
  await to.fill(dayOf(startedAt, -1));
  await expect(history).toContainText('No run matches');
  await from.fill(dayOf(startedAt));
  await expect(history.getByRole('alert')).toHaveText('The first day is after the last.');
  await to.fill(dayOf(startedAt));
  await expect(error).toBeVisible();
  await page.reload();
  await expect(from).toHaveValue(dayOf(startedAt));
  await expect(error).toBeVisible();
  await to.clear();
  await from.fill(dayOf(startedAt, 2));
  await expect(history).toContainText('No run matches');

  // Somebody else is first to retry it.
  await page.goto(`/runs/${failed}`);
  await page.getByRole('button', { name: 'Retry', exact: true }).click();
  const retry = await api<{ id: string }>('POST', `/api/runs/${failed}/retry`);
  await page.getByRole('button', { name: 'Start retry' }).click();
  await page.getByRole('link', { name: 'Open that retry' }).click();
  await expect(page).toHaveURL(`/runs/${retry.id}`);
});

test('a wait for a person counts neither in the list’s time nor in the mean', async ({ page, shop, signedIn }) => {
  const { history, status } = inspectorOn(page);
  const working = page.getByRole('article').getByRole('definition').first();
  const config = { tool: 'http_request', with: { url: shop.url }, approval: 'always' };
  await shop.publish('ask', flowAround('Ask', { id: 'ask', kind: 'tool', config }));
  const id = await shop.run('ask', {});
  await page.goto(`/runs/${id}`);
  await expect(status).toHaveText('Waiting');
  await expect(history.getByRole('link').getByText(await working.innerText(), { exact: true })).toBeVisible();

  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(status).toHaveText('Succeeded');
  await page.reload();
  const worked = await working.innerText();
  await expect(history.getByRole('link').getByText(worked, { exact: true })).toBeVisible();
  const { workingMs, startedAt, endedAt } = await signedIn.api('GET', `/api/runs/${id}`);
  expect(workingMs).toBeLessThan(Date.parse(endedAt) - Date.parse(startedAt));
  await page.goto('/usage');
  const mean = page.getByRole('figure', { name: 'Mean run time' }).getByRole('paragraph').first();
  await expect(mean).toHaveText(workingMs === 0 ? '0 ms' : worked);
});

test('a download that is set never to wait says that it must, and is not published', async ({ page, signedIn }) => {
  const config = { tool: 'create_download', with: { name: 'a.md', content: 'Hello' } };
  await signedIn.api('PUT', '/api/flows/save', flowAround('Save', { id: 'save', kind: 'tool', config }));
  await page.goto('/flows/save');
  const panel = await openNode(page, 'save');
  await panel.getByRole('radio', { name: 'Never' }).click();
  await expect(panel.getByText('always waits for a person')).toBeVisible();
  await expectSaved(page);
  await expect(signedIn.api('POST', '/api/flows/save/publish', {})).rejects.toThrow('always waits for a person');
});
