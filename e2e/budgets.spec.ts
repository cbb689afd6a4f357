import { startFakeProvider } from '@bridle/models/testing';
import { expect, flowAround, test } from './support/shop.ts';

test('the tokens of an answer that a budget cut short show in the run and in usage', async ({
  page,
  shop,
  signedIn,
}) => {
  const usage = { input: 40, output: 860 };
  const model = await startFakeProvider('openai-compatible', () => ({ text: 'Once upon', finish: 'length', usage }));
  await signedIn.api('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl: model.baseUrl });
  await signedIn.api('PUT', '/api/budgets/customer/*', { day: { tokens: 1000 } });
  const writer = { id: 'writer', kind: 'agent', config: { model: 'fake/fake-model', prompt: 'Tell a story.' } };
  await shop.publish('story', flowAround('Story', writer));
  const id = await shop.run('story', {});
  await model.close();

  await page.goto(`/flows/story/runs/${id}`);
  await expect(page.getByText(/budget of 1000 tokens a day left room for \d+ tokens/).first()).toBeVisible();
  await page.getByText('900 tokens').click();
  await page.reload();
  await expect(page.getByText('40 tokens in, 860 out')).toBeVisible();
  await expect(page.getByText('900 of these tokens gave no answer.')).toBeVisible();

  await page.getByRole('link', { name: 'Usage' }).first().click();
  await expect(page.getByRole('figure', { name: 'Tokens' }).getByRole('paragraph').first()).toHaveText('900');
});

test('Budgets lists flows, and open pages follow what is spent while their tab is in view', async ({
  page,
  shop,
  signedIn,
}) => {
  const read = { id: 'read', kind: 'tool', config: { tool: 'http_request', with: { url: shop.url } } };
  function budgeted(name: string, credits: number): object {
    const flow = flowAround(name, read) as { nodes: object[] };
    return {
      ...flow,
      nodes: flow.nodes.with(0, { id: 'start', kind: 'start', config: { budget: { day: { credits } } } }),
    };
  }
  await shop.publish('reader', budgeted('Reader', 3));
  await signedIn.api('PUT', '/api/flows/reader', budgeted('Reader', 9));
  await signedIn.api('PUT', '/api/flows/unpublished', budgeted('Sketch', 7));
  await signedIn.api('PUT', '/api/budgets/customer/cus_20417abc', { month: { credits: 50 } });
  await page.clock.install();
  await page.goto('/usage/budgets');
  const row = (name: string) => page.getByRole('row', { name });
  await expect(row('Reader')).toContainText(/The draft’s budget differs.*0 of 3 credits/);
  await expect(row('Sketch')).toContainText(/Not published.*0 of 7 credits/);

  async function spend(): Promise<string> {
    const id = await shop.run('reader', {});
    await page.clock.fastForward(5000);
    return id;
  }
  await spend();
  await expect(row('Reader')).toContainText('1 of 3 credits');
  await expect(row('cus_20417abc')).toContainText('1 of 50 credits');

  const credits = page.getByRole('figure', { name: 'Credits' }).getByRole('paragraph').first();
  await page.getByRole('link', { name: 'Reader', exact: true }).click();
  await expect(credits).toHaveText('1');
  await spend();
  await expect(credits).toHaveText('2');

  await page.getByRole('link', { name: 'Ledger' }).click();
  await expect(row('http_request')).toHaveCount(2);
  await spend();
  await expect(row('http_request')).toHaveCount(3);

  const askedWhileHidden = await page.evaluateHandle(() => {
    Object.defineProperty(document, 'visibilityState', { value: 'hidden' });
    const [asked, send] = [[] as string[], window.fetch];
    window.fetch = (url, options) => {
      asked.push(String(url));
      return send(url, options);
    };
    return asked;
  });
  await page.clock.runFor(20_000);
  expect(await askedWhileHidden.jsonValue()).toEqual([]);

  const { error } = await signedIn.api<{ error: { detail: string } }>('GET', `/api/runs/${await spend()}`);
  expect(error.detail).toMatch(/It starts anew on \d+ \w+ \d{4}, 00:00 UTC\.$/);
});
