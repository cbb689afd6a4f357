import { readFile } from 'node:fs/promises';
import { startServer } from '@bridle/egress/testing';
import { chatOn, expect, test } from './support/chat.ts';

const said = ({ body }) => body.messages.filter(({ role }) => role !== 'system').map(({ content }) => content);
const note = (text) => ({ name: 'remember_memory', arguments: { text } });

test('a conversation is begun by its first message, and is kept, renamed and deleted', async ({ page, connect }) => {
  const { messages, button, say } = chatOn(page);
  await page.goto('/chat');
  await expect(page.getByText('Connect a model to chat')).toBeVisible();
  const model = await connect([{ text: 'Try **Brest**.\n\n| Day | Tide |\n| - | - |\n| Monday | High |' }]);
  await page.reload();
  await say('Where shall I sail?');
  await expect(messages.getByRole('cell', { name: 'Monday' })).toBeVisible();
  await button('Model: fake/fake-model').click();
  await page.getByRole('option', { name: 'fake-model-mini' }).click();
  await say('And then?');
  await expect(messages).toContainText('More');
  expect(model.requests.map(({ body, tools }) => [body.model, tools])).toEqual([
    ['fake-model', []],
    ['fake-model-mini', []],
  ]);
  expect(said(model.requests[1])).toEqual(['Where shall I sail?', expect.stringContaining('Brest'), 'And then?']);

  await page.reload();
  await expect(messages.getByRole('article')).toHaveText([/Where shall I sail\?Try Brest/, /And then\?More/]);
  await messages.getByRole('link', { name: 'View run' }).last().click();
  await page.getByText('Model step 1').click();
  await expect(page.getByText('Reminded of 2 messages')).toBeVisible();
  await page.getByRole('link', { name: 'Open the conversation' }).click();

  await button('Actions for Where shall I sail?').click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.getByLabel('Title').fill('Sailing');
  await button('Rename').click();
  await button('Actions for Sailing').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await button('Delete').click();
  await expect(page.getByText('Your conversations are kept here')).toBeVisible();
  await expect(page).toHaveURL(/\/chat$/);
});

test('no image is loaded, HTML stays text, and a link says where it leads', async ({ page, connect, bridle }) => {
  const { messages, say } = chatOn(page);
  const elsewhere = await startServer((_, response) => response.end());
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  const text = [
    `![A chart](${elsewhere.url}/picture.png) ![Ours](${bridle.url}/picture.png) ![Inline](data:image/gif;base64,R0lG)`,
    `<img src="${elsewhere.url}/picture.png"> <b>bold</b>`,
    `[Your bank](${elsewhere.url}/page) [Run this](javascript:void(0))`,
  ];
  await connect([{ text: text.join('\n\n') }]);
  await page.goto('/chat');
  await say('Show me');
  await expect(messages).toContainText(/Image: A chart.*Image: Ours.*Image: Inline.*<b>bold<\/b>/s);
  const link = messages.getByRole('link', { name: 'Your bank' });
  await expect(link).toHaveText(`Your bank (${new URL(elsewhere.url).host})`);
  await expect(link).toHaveAttribute('rel', 'noopener noreferrer');
  await expect(messages.getByRole('link', { name: 'Run this' })).toHaveCount(0);
  await expect(messages.locator('img, b')).toHaveCount(0);
  expect([elsewhere.requests, requested.filter((url) => url.includes('picture'))]).toEqual([[], []]);
  await elsewhere.close();
});

test('proposals wait for every decision and for Resume, and an approved note is remembered', async ({
  page,
  connect,
  signedIn,
}) => {
  const { messages, button, card, say, enable } = chatOn(page);
  const file = { name: 'create_download', arguments: { name: 'plan.md', content: '# The plan' } };
  const model = await connect([{ calls: [file, note('Likes tea'), note('Likes cats')] }, { text: 'All done.' }]);
  await page.goto('/settings/memory');
  await page.getByRole('switch', { name: 'Use memory' }).click();
  await expect.poll(() => signedIn.api('GET', '/api/chat/settings')).toMatchObject({ memory: true });
  await page.getByRole('link', { name: 'Chat' }).click();
  await enable('Create Download', 'Remember');
  await say('Plan my week');
  await expect(card('create_download')).toContainText(/plan.md, as it will be saved# The plan.*1[45]m \d\ds left/s);
  await expect(page.getByRole('navigation', { name: 'Main' })).toContainText('Approvals3');
  await card('create_download').getByRole('button', { name: 'Approve' }).click();
  await card('remember_memory').last().getByLabel('Reason').fill('Not true');
  await card('remember_memory').last().getByRole('button', { name: 'Decline' }).click();
  await expect(page.getByText('1 proposal waits')).toBeVisible();
  await expect(button('Resume')).toBeDisabled();

  await page.getByRole('link', { name: 'Approvals' }).click();
  await button('Review').click();
  await button('Approve').click();
  await page.getByRole('link', { name: 'Decided' }).click();
  const declined = page.getByRole('row', { name: 'Likes cats' });
  await expect(declined).toContainText(`Declined${signedIn.email}Not true`);
  await declined.getByRole('link', { name: 'Open the conversation' }).click();
  expect(model.requests.map(({ tools }) => tools)).toEqual([['create_download', 'remember_memory']]);
  await button('Resume').click();
  await expect(messages).toContainText('All done.');
  expect(model.requests[1].results[2]).toContain('Not true');

  await page.reload();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download plan.md' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe('# The plan');
  await page.getByRole('link', { name: 'New chat' }).click();
  await say('Hello');
  await expect(messages).toContainText('More');
  expect(model.requests[2]).toMatchObject({ tools: [], text: expect.stringContaining('Likes tea') });

  await page.getByRole('link', { name: 'Memory is on' }).click();
  await expect(page.getByRole('list', { name: 'Notes' }).getByRole('listitem')).toHaveText([/Likes tea/]);
  await button('Delete this note').click();
  await button('Delete').click();
  await expect(page.getByText('No notes yet')).toBeVisible();
});

test('Stop, Stop instead and leaving each end a turn, and its text so far is kept', async ({
  page,
  connect,
  signedIn,
}) => {
  const { messages, button, card, say, enable } = chatOn(page);
  const hanging = (text) => ({ text, interrupt: 'hang' as const });
  const file = { name: 'create_download', arguments: { name: 'a.txt', content: 'a' } };
  const model = await connect([hanging('First part'), { calls: [file] }, hanging('Third part'), hanging('Last part')]);
  await page.goto('/chat');
  await enable('Create Download');
  await say('One');
  await expect(messages).toContainText('First part');
  await button('Stop').click();
  await say('Two');
  await button('Stop instead').click();
  await expect(card('create_download')).toContainText('Cancelled');
  await say('Three');
  await expect(messages).toContainText('Third part');
  await page.getByRole('link', { name: 'New chat' }).click();
  await expect.poll(() => signedIn.api('GET', '/api/runs?status=running')).toMatchObject({ items: [] });
  await page.goBack();
  await say('Four');
  await expect(messages).toContainText('Last part');
  await page.reload();
  await expect(messages.getByRole('article')).toHaveText(
    ['First part', 'Cancelled', 'Third part', 'Last part'].map((text) => new RegExp(`${text}\\s*Stopped`)),
  );
  expect(model.requests).toHaveLength(4);
});

test('a model without tools, and one that never stops calling them, are explained', async ({ page, connect }) => {
  const { messages, button, say, enable } = chatOn(page);
  const model = await connect(({ tools }, index) => {
    if (index < 5) return { calls: [{ name: 'shell', arguments: {} }] };
    return tools.length > 0 ? { status: 400, error: 'fake-model does not support tools' } : { text: 'Plain answer' };
  });
  await page.goto('/chat');
  await enable('Read Page');
  await say('Loop');
  await expect(messages).toContainText(/shell.*Refused.*five steps for each message/);
  await say('Again');
  await expect(messages).toContainText('This model cannot use tools');
  await button('Switch tools off').click();
  await say('Without them');
  await expect(messages).toContainText('Plain answer');
  expect(model.requests.at(-1).tools).toEqual([]);
});

test('an API tool works for the chosen customer, and its request is shown first', async ({
  page,
  connect,
  signedIn,
}) => {
  const { messages, button, card, say } = chatOn(page);
  const refund = { name: 'shop_refund', arguments: { order_id: 'ORD-20417', reason: 'damaged' } };
  const model = await connect([{ calls: [refund] }, { text: 'Refunded.' }]);
  await signedIn.api('POST', '/api/examples/shop');
  await page.goto('/chat');
  await button('Tools off').click();
  await page.getByRole('switch', { name: 'shop_refund' }).check();
  await page.getByRole('dialog').getByLabel('Customer').fill('cus_48213');
  await page.keyboard.press('Escape');
  await say('Refund the bulbs');
  await expect(card('shop_refund').getByRole('region', { name: 'Request' })).toContainText(/POST.*ORD-20417/s);
  await button('Approve').click();
  await button('Resume').click();
  await expect(messages).toContainText('Refunded.');
  await expect(card('shop_refund').getByRole('img', { name: 'Succeeded' })).toBeVisible();
  expect(model.requests[0].tools).toEqual(['shop_refund']);
  expect(model.requests[1].text).not.toContain('cus_48213');
});

const searching = test.extend<{ brave: Awaited<ReturnType<typeof startServer>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async brave({}, use) {
    const results = [{ title: 'Tide tables', url: 'https://tides.example.com/brest', description: 'High at noon' }];
    const brave = await startServer((_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ web: { results } })),
    );
    await use(brave);
    await brave.close();
  },
  bridleEnv: ({ brave }, use) => use({ BRIDLE_ALLOW_HOSTS: '127.0.0.1', BRAVE_API_URL: brave.url }),
});

searching(
  'search is offered once an admin sets a key, and shows its links @own-server',
  async ({ page, connect, brave }) => {
    const { button, card, messages, say, enable } = chatOn(page);
    const model = await connect([
      { calls: [{ name: 'web_search', arguments: { query: 'tides' } }] },
      { text: 'Noon.' },
    ]);
    await page.goto('/chat');
    await button('Tools off').click();
    await expect(page.getByRole('switch', { name: 'Web Search' })).toBeDisabled();
    await page.getByRole('listitem').filter({ hasText: 'has not set a Brave Search key' }).getByRole('link').click();
    await button('Set a key').click();
    await page.getByLabel('API key', { exact: true }).fill('brave-test-key');
    await button('Save').click();
    await expect(page.getByText('A key is set.')).toBeVisible();
    await page.getByRole('link', { name: 'Chat' }).click();
    await enable('Web Search');
    await say('When is high tide?');
    await expect(messages).toContainText('Noon.');
    await expect(card('web_search')).toContainText('Tide tables (tides.example.com)High at noon');
    expect(brave.requests[0].headers['x-subscription-token']).toBe('brave-test-key');
    expect(model.requests[1].results[0]).toContain('High at noon');
  },
);

test('the draft is chatted with: it remembers, waits at an approval node, and starts over', async ({
  page,
  connect,
  signedIn,
}) => {
  const { messages, button, say } = chatOn(page);
  const model = await connect([{ text: 'Hello Ada' }, { text: 'You are Ada' }, { text: 'Who knows' }]);
  const nodes = [
    { id: 'start', kind: 'start', config: { waitingMessage: 'A colleague is checking.' } },
    { id: 'helper', kind: 'agent', config: { model: 'fake/fake-model', prompt: '{{ input.message }}' } },
    { id: 'check', kind: 'approval', config: { message: 'Send "{{ helper.text }}"?' } },
    { id: 'respond', kind: 'respond', config: { value: 'Checked: {{ helper.text }}' } },
  ];
  const edges = [
    { from: 'start', to: 'helper' },
    { from: 'helper', to: 'check' },
    { from: 'check', port: 'approved', to: 'respond' },
  ];
  const { slug } = await signedIn.api('POST', '/api/flows', { format: 1, name: 'Desk', nodes, edges });
  await page.goto(`/flows/${slug}`);
  const node = (id) => page.locator(`.react-flow__node[data-id="${id}"]`);
  await node('helper').click();
  await page.getByRole('switch', { name: 'Memory' }).check();
  await page.getByLabel('Turns to keep').fill('5');
  await node('check').click();
  await page.getByLabel('Timeout (s)').fill('7200');
  await button('Chat with the draft').click();
  await page.getByLabel('Customer').fill('ada');
  await say('I am Ada');
  await expect(messages).toContainText(/Send "Hello Ada"\?.*(2h 00m|1h 59m) left.*A colleague is checking\./);
  await expect(node('check')).toContainText('Waiting');
  await button('Approve').click();
  await expect(messages).toContainText('Checked: Hello Ada');
  await page.reload();
  await button('Chat with the draft').click();
  await expect(messages).toContainText(/I am Ada.*Checked: Hello Ada/);
  await say('Who am I?');
  await expect(messages).toContainText('Send "You are Ada"?');
  await button('Start over').click();
  await say('Who am I now?');
  await expect(messages.getByRole('article')).toHaveText([/Who knows/]);
  expect(model.requests.map(said)).toEqual([['I am Ada'], ['I am Ada', 'Hello Ada', 'Who am I?'], ['Who am I now?']]);
  expect((await signedIn.api('GET', '/api/runs?customer=ada')).items).toHaveLength(3);

  await page.getByRole('link', { name: 'Approvals' }).click();
  await page.getByRole('row', { name: 'Send "Who knows"?' }).getByRole('button', { name: 'Review' }).click();
  await expect(page.getByRole('dialog').getByRole('region', { name: 'Message' })).toContainText('Send "Who knows"?');
});
