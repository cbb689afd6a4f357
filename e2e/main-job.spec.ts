import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startFakeProvider } from '@bridle/models/testing';
import { canvasEdge, canvasNode, dragFromPalette, openNode, wire } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';
import { inspectorOn } from './support/shop.ts';

test('from the set-up link: draw an agent flow, run it, publish it, call it, inspect the run @own-server', async ({
  page,
  bridle,
}) => {
  const mayAnswer = Promise.withResolvers<void>();
  const calls = [
    { name: 'text_split', arguments: { text: 'One. Two.' } },
    { name: 'json_parse', arguments: { text: '{"lamps": 3}' } },
  ];
  const model = await startFakeProvider('anthropic', ({ results }) =>
    results.length ? mayAnswer.promise.then(() => ({ text: 'Three lamps.' })) : { calls },
  );

  await page.goto(bridle.setupLink);
  await page.getByLabel('Email').fill('ada@example.com');
  await page.getByLabel('Password').fill('a long password');
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.getByRole('button', { name: 'New flow' }).waitFor();
  const provider = { kind: 'anthropic', baseUrl: model.baseUrl, apiKey: 'a fake key' };
  await expect(await page.request.put('/api/providers/local', { data: provider })).toBeOK();
  await page.reload();
  await page.getByRole('button', { name: 'New flow' }).click();
  await page.getByLabel('Name').fill('Lamps');
  await page.keyboard.press('Enter');

  await dragFromPalette(page, 'Agent', { x: 625, y: 250 });
  await dragFromPalette(page, 'Text Split', { x: 480, y: 600 });
  await wire(page, 'start', 'agent');
  await wire(page, 'agent', 'respond');
  await wire(page, 'agent', 'text_split', 'tools');
  await dragFromPalette(page, 'JSON Parse', canvasNode(page, 'agent'));
  await expect(canvasEdge(page, 'agent (tools)', 'json_parse')).toBeAttached();
  const panel = await openNode(page, 'agent');
  await panel.getByLabel('Provider').click();
  await page.getByRole('option', { name: /^local/ }).click();
  await panel.getByLabel('Model', { exact: true }).fill('fake-model');
  await openNode(page, 'respond');
  await panel.getByLabel('Output').fill('{{ agent.text }}');

  await page.getByRole('button', { name: 'Test run', exact: true }).click();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(canvasNode(page, 'json_parse').getByRole('img', { name: 'Succeeded' })).toBeVisible();
  await expect(canvasNode(page, 'agent').getByRole('img', { name: 'Running' })).toBeVisible();
  mayAnswer.resolve();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText('Three lamps.');
  await expect(canvasNode(page, 'agent')).toContainText('2 credits in tools');

  await page.getByRole('button', { name: 'Publish v1' }).click();
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await page.getByRole('link', { name: 'Open the Endpoint tab' }).click();
  await expect(page.getByRole('button', { name: 'Publish v2' })).toBeVisible();
  await page.getByRole('button', { name: 'Create key' }).click();
  await expect(page.getByRole('tabpanel', { name: 'HTTP' })).toContainText('Your new key is filled in');
  const curlLine = await page.getByRole('tabpanel', { name: 'HTTP' }).locator('pre').innerText();
  const { stdout } = await promisify(execFile)('sh', ['-c', curlLine], { env: { PATH: process.env.PATH } });
  expect(JSON.parse(stdout)).toBe('Three lamps.');
  await model.close();

  await page.locator('a[href="/flows/lamps/runs"]').click();
  const { row, part } = inspectorOn(page);
  await expect(page.getByRole('article')).toContainText('v1 · POST /run/lamps');
  await expect(row(/Model step \d/)).toHaveCount(2);
  await row('json_parse').click();
  await expect(part('Model saw')).toContainText('"lamps": 3');
  await expect(page.getByRole('region', { name: 'Credits per node' })).toContainText(
    /text_split.*50%1.*json_parse.*50%1/,
  );
});
