import { equal } from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { launchBrowser, type Page, signIn, viewport } from '../../e2e/support/browser.ts';
import { median } from '../statistics.ts';
import { elapsedMs, medianMs, numbers, type Probe, type Subject } from './probe.ts';

const FLOWS = 2000;
const TEAMS = ['billing', 'support', 'sales', 'shipping', 'legal', 'finance', 'hiring'];

type Listing = { items: object[]; total: number };

/** The triage example with a dozen more steps, as a flow of 6 kB that has grown for a while. */
async function grownFlow(): Promise<object> {
  const flow = JSON.parse(await readFile(new URL('../../examples/ticket-triage.json', import.meta.url), 'utf8'));
  const steps = numbers(12).map((index) => ({
    id: `step${index}`,
    kind: 'set',
    config: { value: { note: 'Check the order, the refund and the address. '.repeat(7), step: index } },
  }));
  const edges = steps.map(({ id }, index) => ({ from: steps[index - 1]?.id ?? 'start', to: id }));
  return { ...flow, nodes: [...flow.nodes, ...steps], edges: [...flow.edges, ...edges] };
}

/** Three in four are published, and a third of those edited since. One in four has run. */
export async function addFlows({ api }: Pick<Subject, 'api'>): Promise<void> {
  const flow = await grownFlow();
  for (const index of numbers(FLOWS)) {
    const path = `/api/flows/flow-${index}`;
    const file = { ...flow, name: `Triage for ${TEAMS[index % TEAMS.length]} ${index}` };
    await api('PUT', path, file);
    if (index % 4 > 0) await api('POST', `${path}/publish`, {});
    if (index % 4 === 1) await api('PUT', path, { ...file, description: 'Sorts tickets, and now refunds too.' });
    if (index % 4 === 2) await api('POST', `/run/flow-${index}`, { message: 'Where is my parcel?' });
  }
}

/** Waits for the frame that shows a text. A locator would look again only after up to half a second. */
export function shows(page: Page, selector: string, text: string): Promise<void> {
  return page.evaluate(`new Promise(function look(resolve) {
    if (document.querySelector('${selector}')?.textContent.includes('${text}')) requestAnimationFrame(resolve);
    else requestAnimationFrame(() => look(resolve));
  })`);
}

/** A workspace of many flows, through the API and in Chromium. */
export const flowList: Probe = async ({ api, product, account }) => {
  const { total: examples } = await api<Listing>('GET', '/api/flows');
  await addFlows({ api });
  for (const index of numbers(FLOWS))
    await api('PATCH', `/api/flows/flow-${index}/tags`, { add: [TEAMS[index % TEAMS.length], `region ${index % 40}`] });
  const listing = (query: string, items: number): Promise<number> =>
    medianMs(9, async () => equal((await api<Listing>('GET', `/api/flows${query}`)).items.length, items));

  await using browser = await launchBrowser();
  const context = await browser.newContext({ viewport });
  await signIn(context, product.url, account);
  const page = await context.newPage();
  const times = { list: [] as number[], picker: [] as number[] };
  for (const _time of numbers(5)) {
    times.list.push(
      await elapsedMs(async () => {
        await page.goto(`${product.url}/flows`, { waitUntil: 'commit' });
        await shows(page, 'tbody', `${FLOWS - 1}`);
      }),
    );
    await page.goto(`${product.url}/runs`);
    await page.getByRole('combobox', { name: 'Flow' }).focus();
    times.picker.push(
      await elapsedMs(async () => {
        await page.keyboard.press('Enter');
        await shows(page, '[role=listbox]', `${FLOWS - 1}`);
      }),
    );
  }
  const report = { tab: 'bench', state: 'here' };
  return [
    ['Listing all of 2,000 flows, ms', await listing('', FLOWS + examples)],
    ['Listing their first 50, ms', await listing('?limit=50', 50)],
    ['Searching them for one, ms', await listing('?limit=50&q=triage+1234', 1)],
    ['Listing 50 by tag, ms', await listing('?limit=50&tag=legal', 50)],
    ['Opening their list in the app, ms', median(times.list)],
    ['Opening a picker of them, ms', median(times.picker)],
    ['An open designer’s report, ms', await medianMs(99, () => api('POST', '/api/flows/flow-1/presence', report))],
  ];
};
