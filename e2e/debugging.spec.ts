import { startFakeProvider } from '@bridle/models/testing';
import type { Page } from '@playwright/test';
import { stayBehind } from './support/canvas.ts';
import { expect, flowAround, inspectorOn, supportFlow, test } from './support/shop.ts';

const get = (id: string, url: string) => ({ id, kind: 'tool', config: { tool: 'http_request', with: { url } } });
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const lookUp = { tool: 'get_order', arguments: { params: { order: 'ORD-7' } } };

/** A flow whose one step is a loop over `input.items`, around one node. */
function loopAround(node: { id: string }, config: object = {}): object {
  const loop = { id: 'loop', kind: 'each', config: { items: '{{ input.items }}', ...config } };
  const flow = flowAround('Batch', loop) as { nodes: object[] };
  return { ...flow, nodes: [...flow.nodes, { ...node, parent: 'loop' }] };
}

test('a loop is stepped through, and into a sub-flow as it was when it ran', async ({ page, shop }) => {
  const { row, rows, part } = inspectorOn(page);
  const path = page.getByRole('region', { name: 'Path taken' });
  const pass = page.getByLabel('Pass number');
  await shop.publish('order', flowAround('Order', get('fetch', `${shop.url}/{{ input.id }}`)));
  const lookup = { id: 'lookup', kind: 'flow', config: { flow: 'order', input: { id: '{{ loop.item }}' } } };
  await shop.publish('batch', loopAround(lookup, { onError: 'collect' }));
  const id = await shop.run('batch', { items: ['ORD-0', 'ORD-1', 'ORD-404', 'ORD-3', 'ORD-404'] });
  await shop.publish('order', flowAround('Order', get('renamed', shop.url)));

  await page.goto(`/runs/${id}`);
  await expect(rows).toHaveText([/start/i, /loop.*5 passes.*2 failed.*5$/, /respond/i]);
  await expect(page.getByRole('region', { name: 'Credits per node' })).toContainText(
    'lookup › fetch5 sent, 2 failed100%5',
  );
  await row('loop').getByRole('button', { name: 'Step into' }).click();
  await expect(pass).toHaveValue('0');
  await button(page, /^Next failed/).click();
  await expect(pass).toHaveValue('2');
  await page.getByRole('tree').press('ArrowRight');
  await expect(part('Error')).toContainText('No such order');
  await expect(path.getByRole('button', { name: 'fetch' })).toBeVisible();
  await expect(path).not.toContainText('renamed');

  await button(page, 'Next pass').click();
  await expect(part('Sent')).toContainText('/ORD-3');
  await pass.fill('1');
  await pass.press('Enter');
  await expect(part('Sent')).toContainText('/ORD-1');
  await page.reload();
  await button(page, 'Previous pass').click();
  await expect(part('Sent')).toContainText('/ORD-0');
  await page.getByRole('navigation', { name: 'Place in the run' }).getByRole('button', { name: 'Batch' }).click();
  await expect(row('loop')).toHaveAttribute('aria-selected', 'true');
});

test('an agent that another called is stepped into', async ({ page, shop }) => {
  const { row, rows, part } = inspectorOn(page);
  const flow = supportFlow(shop, {
    script: [{ calls: [{ tool: 'clerk', arguments: { task: 'Look' } }] }, { text: 'Done' }],
  }) as { nodes: { id: string }[] };
  const clerk = {
    model: 'scripted/turns',
    description: 'Finds orders.',
    script: [{ calls: [lookUp] }, { text: 'Found' }],
  };
  await shop.publish('team', {
    ...flow,
    nodes: [...flow.nodes.filter(({ id }) => id !== 'refund'), { id: 'clerk', kind: 'agent', config: clerk }],
    edges: [
      { from: 'start', to: 'helper' },
      { from: 'helper', port: 'tools', to: 'clerk' },
      { from: 'clerk', port: 'tools', to: 'get_order' },
      { from: 'helper', to: 'respond' },
    ],
  });
  await page.goto(`/runs/${await shop.run('team', { message: 'Hello' })}`);
  await row('clerk').getByRole('button', { name: 'Step into' }).click();
  await expect(rows).toHaveText([/Model step 1/, /get_order/, /Model step 2/]);
  await page.getByRole('region', { name: 'Path taken' }).getByRole('button', { name: 'get_order' }).click();
  await expect(part('Model saw')).toContainText('delivered');
  await page.getByRole('tree').press('ArrowLeft');
  await expect(part('Model saw')).toContainText('Found');
});

test('a repeat’s passes are stepped through, and pinned and handled steps are marked', async ({
  page,
  shop,
  signedIn,
}) => {
  const { row, part } = inspectorOn(page);
  await signedIn.api('PUT', '/api/flows/marks', {
    format: 1,
    name: 'Marks',
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { ...get('known', shop.url), pinned: { body: 'stand-in' } },
      get('missing', `${shop.url}/ORD-404`),
      { id: 'pages', kind: 'repeat', config: { until: 'pages.index == 2' } },
      { ...get('fetch', `${shop.url}/page/{{ pages.index }}`), parent: 'pages' },
    ],
    edges: [
      { from: 'start', to: 'known' },
      { from: 'known', to: 'missing' },
      { from: 'missing', port: 'error', to: 'pages' },
    ],
  });
  const { id } = await signedIn.api<{ id: string }>('POST', '/api/flows/marks/test', {});
  await page.goto(`/runs/${id}?step=pages/2/fetch`);
  await expect(part('Sent')).toContainText('/page/2');
  await expect(button(page, 'Next pass')).toBeDisabled();
  await button(page, 'Whole run').click();
  await expect(row('known')).toContainText('Pinned');
  await expect(row('missing')).toContainText('Handled');
  await expect(button(page, 'Save as test')).toBeHidden();
});

test('a retry takes over the finished steps, and the two runs lead to each other', async ({ page, shop }) => {
  const { row, status, history } = inspectorOn(page);
  await shop.publish('batch', loopAround(get('fetch', `${shop.url}/{{ loop.item }}`)));
  const failed = await shop.run('batch', { items: ['first', 'flaky', 'last'] });
  await page.goto(`/flows/batch/runs/${failed}?step=loop/1/fetch`);
  await button(page, 'Retry from here').click();
  await button(page, 'Start retry').click();
  await expect(status).toHaveText('Succeeded');
  expect(shop.requests.map(({ url }) => url)).toEqual(['/first', '/flaky', '/flaky', '/last']);
  await expect(page.getByRole('region', { name: 'Credits per node' })).toContainText('2 sent, 1 reused100%2');
  await row('loop').getByRole('button', { name: 'Step into' }).click();
  await expect(row('fetch')).toContainText(/Reused.*0$/);
  const origin = page.getByRole('region', { name: 'Origin' });
  await expect(origin).toContainText('2 steps taken over');
  await origin.getByRole('link', { name: failed }).click();
  await expect(status).toHaveText('Failed');

  const retried = page.getByRole('region', { name: 'Retried' });
  await expect(retried).toBeVisible();
  await page.goto(`/flows/batch/runs/${failed}?step=loop/1/fetch`);
  await expect(history.getByRole('link').filter({ hasText: 'Retried' })).toHaveText([/503 Service Unavailable/]);
  await expect(retried).toBeVisible();
  await expect(page.getByRole('button', { name: /^Retry/ })).toHaveCount(0);
  await retried.getByRole('link').click();
  await expect(origin).toContainText(`Retry of ${failed}`);
  expect(shop.requests).toHaveLength(4);
});

test('a replay shows where the draft parts from the recorded run, and why', async ({ page, shop, signedIn }) => {
  const { status } = inspectorOn(page);
  const comparison = page.getByRole('region', { name: 'Comparison' });
  const side = (name: string) => page.getByRole('region', { name: 'Difference' }).getByRole('region', { name });
  const model = await startFakeProvider('openai-compatible', ({ results }, index) =>
    results.length > 0 ? { text: `Answer ${index}` } : { calls: [{ name: 'get_order', arguments: lookUp.arguments }] },
  );
  const provider = { kind: 'openai-compatible', baseUrl: model.baseUrl, apiKey: 'a fake key' };
  await signedIn.api('PUT', '/api/providers/fake', provider);
  const flow = JSON.stringify(supportFlow(shop, { model: 'fake/fake-model' }));
  const edit = (from: string, to: string) =>
    signedIn.api('PUT', '/api/flows/support', JSON.parse(flow.replace(from, to)));
  await shop.publish('support', JSON.parse(flow));
  const id = await shop.run('support', { message: 'Where is my lamp?' });

  await stayBehind(page);
  await page.goto(`/flows/support/runs/${id}`);
  await button(page, 'Save as test').click();
  await page.getByLabel('Name', { exact: true }).fill('A lost lamp');
  await button(page, 'Save test case').click();
  await expect(button(page, 'Open tests')).toBeVisible();
  await button(page, 'Replay on draft').click();
  await button(page, 'Start replay').click();
  await expect(comparison).toContainText('Every step is the same as in the recorded run. The output is the same.');

  await edit('"tool":"http_request"', '"tool":"http_request","approval":"always"');
  await button(page, 'Replay again').click();
  await button(page, 'Start replay').click();
  await expect(page.getByRole('dialog')).toContainText('The draft was changed elsewhere, so nothing was done.');
  await button(page, 'Start replay').click();
  await expect(comparison).toContainText('"get_order" needs approval, and the recorded call did not.');

  await edit('EUR', 'USD');
  const { items } = await signedIn.api<{ items: [{ run: string }] }>('POST', '/api/flows/support/test-results');
  expect(items).toMatchObject([{ name: 'A lost lamp', passed: false }]);
  await page.goto(`/runs/${items[0].run}`);
  await expect(comparison).toContainText('The two runs part at get_order.');
  await expect(comparison).toContainText('request.params.currency is "USD", not "EUR".');
  await expect(side('Recorded')).toContainText('EUR');

  // A test case outlives its run.
  await page.route(
    `**/api/runs/${id}/events`,
    (route) => route.fulfill({ status: 404, json: { code: 'not_found', detail: 'It is gone.' } }),
    { times: 1 },
  );
  await page.reload();
  await expect(comparison).toContainText(/only the replay is shown.*part at get_order/);
  await expect(side('Replay')).toContainText('USD');

  await edit('Help with orders.', 'Be brief.');
  await button(page, 'Replay again').click();
  await page.getByLabel('Go on with the live model').check();
  await button(page, 'Start replay').click();
  await expect(status).toHaveText('Succeeded');
  await expect(side('Replay')).toContainText('Be brief.');
  await expect(page.getByRole('region', { name: 'Output of both runs' })).toContainText(/Answer 1.*Answer 3/s);
  await page.getByRole('radio', { name: 'Steps' }).click();
  await expect(page.getByRole('tree')).toContainText('get_order');
  expect(shop.requests).toHaveLength(1);
  await model.close();
});

test('the history counts, filters by customer, and reads on past empty pages', async ({ page, shop }) => {
  const { history } = inspectorOn(page);
  await shop.publish('echo', flowAround('Echo', { id: 'copy', kind: 'set', config: { value: '{{ input.text }}' } }));
  await shop.run('echo', { text: 'hers' }, { 'bridle-customer': 'ada' });
  await shop.run('echo', { text: 'about ada' });
  await shop.run('echo', {});
  await page.goto('/runs');
  await expect(page.getByRole('radio')).toHaveText(['All3', 'Waiting0', 'Failed1']);

  // Stands in for a long stretch of history with no match.
  const reachedTheEnd = Promise.withResolvers<void>();
  await page.route(/\/api\/runs\?.*customer=/, async (route) => {
    const url = new URL(route.request().url());
    const cursor = Number(url.searchParams.get('cursor'));
    if (cursor < 3) return route.fulfill({ json: { items: [], next: String(cursor + 1) } });
    await reachedTheEnd.promise;
    url.searchParams.delete('cursor');
    return route.continue({ url: url.href });
  });
  await button(page, 'More filters').click();
  await page.getByRole('dialog').getByLabel('Customer').fill('ada');
  await expect(history).toContainText('Searching older runs…');
  reachedTheEnd.resolve();
  await expect(history.getByRole('link')).toHaveText([/hers/]);
  await expect(page).toHaveURL(/customer=ada/);
});

test('runs and approvals work on a phone', async ({ page, shop }) => {
  const { history, row, part, status } = inspectorOn(page);
  await page.setViewportSize({ width: 390, height: 844 });
  const script = [{ calls: [lookUp, { tool: 'refund', arguments: { body: { amount: 5 } } }] }, { text: 'Done' }];
  await shop.publish('support', supportFlow(shop, { script }));
  await shop.run('support', { message: 'Refund me' });
  const inView = { ratio: 1 };

  await page.goto('/approvals');
  await expect(button(page, 'Review')).toBeInViewport(inView);
  await button(page, 'Review').click();
  const approve = page.getByRole('dialog').getByRole('button', { name: /^Approve/ });
  await expect(approve).toBeInViewport(inView);
  await approve.click();

  const rail = page.getByRole('navigation', { name: 'Main' });
  await expect(rail.getByRole('link', { name: 'Settings' })).toBeInViewport(inView);
  await rail.getByRole('link', { name: 'Runs' }).click();
  await history.getByRole('link').click();
  await expect(status).toHaveText('Succeeded');
  await expect(button(page, 'Replay on draft')).toBeInViewport(inView);
  await row('get_order').click();
  await expect(part('Model asked')).toBeInViewport(inView);
  await page.getByRole('link', { name: 'All runs' }).click();
  await expect(history).toBeVisible();
});
