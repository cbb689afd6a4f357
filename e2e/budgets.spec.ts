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
