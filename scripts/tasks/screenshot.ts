import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addAccount, apiAt } from '../../e2e/support/account.ts';
import { launchBrowser, type Page, signIn, viewport } from '../../e2e/support/browser.ts';
import { openNode } from '../../e2e/support/canvas.ts';
import { startProduct } from '../../e2e/support/product.ts';
import shopSupport from '../../examples/shop-support.json' with { type: 'json' };
import { say } from '../launcher/messages.js';
import { root } from '../launcher/paths.js';

const picture = 'docs/images/designer.png';

/** The example's own script also asks for another customer's order, which would show as a failure. */
const script = [
  { calls: [{ tool: 'get_order', arguments: { order_id: 'ORD-20417' } }] },
  { calls: [{ tool: 'refund', arguments: { order_id: 'ORD-20417', reason: 'The lamp arrived cracked' } }] },
  { text: 'I am sorry about the lamp. Order ORD-20417 is {{ helper.calls[1].result.status }}.' },
];
const nodes = shopSupport.nodes.map((node) =>
  node.kind === 'agent' ? { ...node, config: { ...node.config, script } } : node,
);

async function showTestRun(page: Page): Promise<void> {
  const press = (name: string | RegExp): Promise<void> => page.getByRole('button', { name, exact: true }).click();
  await page.goto('/flows/shop-support');
  await press('Test run');
  await page.getByRole('dialog').getByLabel('message').fill('The lamp in order ORD-20417 arrived cracked.');
  await page.getByRole('dialog').getByLabel('Customer').fill('cus_48213');
  await press('Run');
  await press(/^Review/);
  await press('Approve');
  await page.getByRole('region', { name: 'Test run' }).getByText('is refunded').waitFor();
  await openNode(page, 'get_order');
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
}

const installation = { dataDir: await mkdtemp(join(tmpdir(), 'bridle-screenshot-')) };
const [product, browser] = await Promise.all([startProduct(installation), launchBrowser()]);
try {
  const account = await addAccount(installation);
  const api = apiAt(product.url, account.key);
  await api('POST', '/api/examples/shop');
  await api('PUT', '/api/flows/shop-support', { ...shopSupport, nodes });
  const context = await browser.newContext({
    baseURL: product.url,
    viewport: { ...viewport, height: 800 },
    deviceScaleFactor: 1.25,
    reducedMotion: 'reduce',
  });
  await signIn(context, product.url, account);
  const page = await context.newPage();
  await showTestRun(page);
  await page.screenshot({ path: join(root, picture) });
  say(`Wrote ${picture}.`);
} finally {
  await Promise.all([browser.close(), product.stop()]);
  await rm(installation.dataDir, { recursive: true, force: true });
}
