import { ok } from 'node:assert/strict';
import { launchBrowser, type Page, signIn, viewport } from '../../e2e/support/browser.ts';
import { median } from '../statistics.ts';
import { doubling, elapsedMs, numbers, type Probe } from './probe.ts';

const MOVES = 60;
const COLUMNS = 20;

function chainOf(length: number): object {
  const nodes = numbers(length).map((index) => ({
    id: `n${index}`,
    ...(index === 0 ? { kind: 'start', config: {} } : { kind: 'set', config: { value: `{{ n${index - 1} }}` } }),
    position: { x: (index % COLUMNS) * 280, y: Math.floor(index / COLUMNS) * 140 },
  }));
  return { nodes, edges: nodes.slice(1).map(({ id }, index) => ({ from: `n${index}`, to: id })) };
}

/** The main thread's busy time for each move, with a frame drawn after each. */
async function dragMs(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const busyMs = async (): Promise<number> =>
    1000 *
    ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0);
  const node = page.locator('.react-flow__node[data-id="n250"]');
  await node.hover();
  const { x = 0, y = 0, width = 0, height = 0 } = (await node.boundingBox()) ?? {};
  const moveBy = async (pixels: number): Promise<void> => {
    await page.mouse.move(x + width / 2 + pixels, y + height / 2 + pixels);
    await page.evaluate('new Promise(requestAnimationFrame)');
  };
  await page.mouse.down();
  for (const pixels of [4, 8, 12]) await moveBy(pixels);
  const before = await busyMs();
  for (const move of numbers(MOVES)) await moveBy(15 + move * 3);
  const spent = (await busyMs()) - before;
  ok(((await node.boundingBox())?.x ?? 0) > x + MOVES, 'The node did not move.');
  await page.mouse.up();
  return spent / MOVES;
}

/** The app in Chromium. Each page is opened with a cold cache. */
export const app: Probe = async ({ api, publish, product, account }) => {
  await publish('large', chainOf(200));
  await publish('huge', chainOf(500));
  await publish('doubling', doubling);
  await api('POST', '/run/doubling', numbers(10_000));
  const [run] = (await api<{ items: { id: string }[] }>('GET', '/api/runs')).items;
  await using browser = await launchBrowser();

  async function open(path: string, shown: string): Promise<{ page: Page; ms: number; scriptBytes: number }> {
    const context = await browser.newContext({ viewport });
    await signIn(context, product.url, account);
    const page = await context.newPage();
    const ms = await elapsedMs(async () => {
      await page.goto(product.url + path, { waitUntil: 'commit' });
      // A locator would look again only after up to half a second.
      await page.evaluate(`new Promise(function look(resolve) {
        if (document.querySelector('${shown}')) requestAnimationFrame(resolve);
        else requestAnimationFrame(() => look(resolve));
      })`);
    });
    await page.waitForTimeout(500);
    const scriptBytes = await page.evaluate<number>(
      `performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js'))
         .reduce((sum, { transferSize }) => sum + transferSize, 0)`,
    );
    return { page, ms, scriptBytes };
  }
  async function opening(path: string, shown: string): Promise<{ ms: number; scriptBytes: number }> {
    const opened = [];
    for (const _time of numbers(3)) {
      const { page, ...figures } = await open(path, shown);
      await page.context().close();
      opened.push(figures);
    }
    return { ms: median(opened.map(({ ms }) => ms)), scriptBytes: Math.max(...opened.map((one) => one.scriptBytes)) };
  }

  const designer = await opening('/flows/large', '.react-flow__edge');
  const inspector = await opening(`/runs/${run?.id}`, '[aria-label="Run"] .react-flow__node');
  return [
    ['The designer’s JavaScript as transferred, kB', designer.scriptBytes / 1000],
    ['Opening a flow of 200 nodes, ms', designer.ms],
    ['Dragging among 500 nodes, ms a move', await dragMs((await open('/flows/huge', '.react-flow__edge')).page)],
    ['Opening a run with an `each` of 10,000 items, ms', inspector.ms],
  ];
};
