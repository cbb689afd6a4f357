import { chatOn, expect, test } from './support/chat.ts';

const said = ({ body }) => body.messages.filter(({ role }) => role !== 'system').map(({ content }) => content);

test('an answer is continued and regenerated, a message is edited, and search finds what stands', async ({
  page,
  connect,
}) => {
  const { messages, button, say } = chatOn(page);
  const turns = messages.getByRole('article');
  const model = await connect([
    { text: 'Stopped half', interrupt: 'hang' },
    { text: 'Capped half', finish: 'length' },
    { text: 'The first ending' },
    { text: 'The second ending' },
    { text: 'From Cherbourg:\n\n```js\nconst tide = "<b>high</b>"; // at noon\n```\n\n```nonesuch\nconst plain\n```' },
  ]);
  await page.goto('/chat');
  await say('Tell a story');
  await expect(messages).toContainText('Stopped half');
  await button('Stop').click();
  await button('Continue').click();
  await expect(messages).toContainText('cut short');
  await button('Continue').click();
  await expect(messages).toContainText('The first ending');
  await expect(button('Continue')).toBeHidden();
  const again = expect.stringContaining('Continue');
  expect(said(model.requests[2])).toEqual(['Tell a story', 'Stopped half', again, 'Capped half', again]);

  const behind = await page.context().newPage();
  await behind.goto(page.url());
  await expect(chatOn(behind).messages).toContainText('The first ending');
  await button('Regenerate').dblclick();
  await expect(turns).toHaveText([/Stopped half/, /Capped half/, /The second ending/]);
  expect(said(model.requests[3])).toEqual(said(model.requests[2]));

  await chatOn(behind).button('Regenerate').click();
  await expect(behind.getByRole('alert')).toContainText('has gone on elsewhere');
  await expect(chatOn(behind).messages).toContainText('The second ending');
  await behind.close();

  await button('Edit').nth(1).click();
  await page.getByLabel('Edited text').fill('Write code');
  await page.reload();
  await page.getByLabel('Edited text').press('Enter');
  await expect(turns).toHaveText([/Stopped half/, /Write codeFrom Cherbourg/]);
  await page.reload();
  await expect(turns).toHaveText([/Stopped half/, /Write codeFrom Cherbourg/]);
  expect(model.requests.slice(4).map(said)).toEqual([['Tell a story', 'Stopped half', 'Write code']]);

  await expect(messages.locator('pre')).toHaveText(['const tide = "<b>high</b>"; // at noon', 'const plain']);
  await expect(messages.locator('.hljs-keyword')).toHaveText(['const']);
  const colours = new Set();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(async () => {
      for (const part of ['pre', '.hljs-keyword'])
        colours.add(
          await messages
            .locator(part)
            .first()
            .evaluate((shown) => getComputedStyle(shown).color),
        );
      expect(colours.size).toBe(colorScheme === 'light' ? 2 : 4);
    }).toPass();
  }

  const list = page.getByRole('navigation', { name: 'Conversations' });
  await page.getByRole('link', { name: 'New chat' }).click();
  await say('Something else');
  await expect(list.getByRole('listitem')).toHaveCount(2);
  await list.getByRole('searchbox').fill('ending');
  await expect(list).toContainText('No conversation has these words.');
  await list.getByRole('searchbox').fill('cherbourg');
  await expect(list.getByRole('listitem')).toHaveText([/Tell a story.*From Cherbourg/]);
  await list.getByRole('link', { name: 'Tell a story' }).click();
  await expect(turns).toHaveCount(2);
});
