import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { publish } from './support/answering-flow.ts';
import { expect, test } from './support/fixtures.ts';
import { runCommand, startProduct } from './support/product.ts';

const flow = {
  format: 1,
  name: 'Refunds',
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    { id: 'ask', kind: 'approval', config: { message: 'Refund order 7?' } },
  ],
  edges: [{ from: 'start', to: 'ask' }],
};
const fiveHoursLater = '--import=data:text/javascript,const { now } = Date; Date.now = () => now() + 5 * 3600000;';

test('after a restore, approvers are warned, and retention says that it doubts the gap @own-server', async ({
  page,
  bridle,
  signedIn,
}) => {
  await publish(signedIn.api, 'refunds', flow);
  const { id } = await signedIn.api<{ id: string }>('POST', '/run/refunds', {});
  const dataDir = await mkdtemp(join(tmpdir(), 'bridle-e2e-'));
  const backup = join(dataDir, 'backup.db');
  await bridle.cli(['backup', backup]);
  await copyFile(join(bridle.dataDir, 'master.key'), join(dataDir, 'master.key'));
  await runCommand({ dataDir }, ['restore', backup]);
  const restored = await startProduct({ dataDir }, [fiveHoursLater]);
  try {
    const warning = /restored from a backup.*carried out since/;
    await page.goto(`${restored.url}/runs/${id}`);
    await expect(page.getByRole('list', { name: 'Waiting for you' })).toContainText(warning);
    await page.goto(`${restored.url}/approvals`);
    await page.getByRole('button', { name: 'Review' }).click();
    await expect(page.getByRole('dialog')).toContainText(warning);
    await page.goto(`${restored.url}/settings/retention`);
    await expect(page.getByText('The server was off, or its clock jumped ahead.')).toBeVisible();
  } finally {
    await restored.stop();
    await rm(dataDir, { recursive: true });
  }
});
