import { expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

test('a rate that is set on the start node holds at the endpoint', async ({ page, signedIn: { api } }) => {
  const nodes = [
    { id: 'start', kind: 'start' },
    { id: 'respond', kind: 'respond', config: { value: 'done' } },
  ];
  await api('POST', '/api/flows', { format: 1, name: 'Rated', nodes, edges: [{ from: 'start', to: 'respond' }] });
  await page.goto('/flows/rated');
  await openNode(page, 'start');
  await page.getByLabel('Runs a minute').fill('1');
  await page.getByLabel('Runs a minute').blur();
  await expect.poll(async () => JSON.stringify(await api('GET', '/api/flows/rated'))).toContain('"rate":1');
  await expectSaved(page);
  await api('POST', '/api/flows/rated/publish');

  expect(await api('POST', '/run/rated', {})).toBe('done');
  await expect(api('POST', '/run/rated', {})).rejects.toThrow('its limit of 1 runs a minute');
});
