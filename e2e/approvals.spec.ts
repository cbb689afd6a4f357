import { startSmtpServer } from '@bridle/tools/testing';
import { expect, flowAround, inspectorOn, type Shop, supportFlow, test } from './support/shop.ts';

const refund = { order: 'ORD-7', amount: 64, note: `${'It arrived cracked. '.repeat(1500)}The last words.` };

async function proposeRefund(shop: Shop): Promise<string> {
  const script = [{ calls: [{ tool: 'refund', arguments: { body: refund } }] }, { text: 'That is settled.' }];
  await shop.publish('support', supportFlow(shop, { script }));
  return shop.run('support', { message: 'Refund my lamp' });
}

test('an approved call is sent once, with the arguments that were shown', async ({ page, shop, signedIn }) => {
  const { status, row, part, details } = inspectorOn(page);
  await page.goto('/approvals');
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  await page.getByRole('link', { name: await proposeRefund(shop) }).click();
  await expect(status).toHaveText('Waiting');
  await page.getByRole('button', { name: 'Review' }).click();
  const dialog = page.getByRole('dialog', { name: 'Approve refund?' });
  await expect(dialog).toContainText(/http_request.*Order support.*Time left1[45]m/);
  await expect(dialog).toContainText(refund.note);
  expect(shop.requests).toEqual([]);

  await dialog.getByRole('button', { name: 'Approve' }).click();
  await expect(status).toHaveText('Succeeded');
  expect(shop.requests.map(({ method, body }) => [method, JSON.parse(body)])).toEqual([['POST', refund]]);
  await row(/Approval wait\s+approved/).click();
  await expect(details.getByLabel('Passed: Approved')).toBeVisible();
  await expect(part('Decisions')).toContainText(`Approved by ${signedIn.email}`);
});

test('a mail’s approver sees who gets it, whatever the name says @own-server', async ({
  page,
  shop,
  signedIn: { api },
}) => {
  const smtp = await startSmtpServer();
  try {
    await api('PUT', '/api/mail', { url: smtp.url, from: 'shop@shop.test' });
    const mail = { to: '{{ input.name }} <{{ input.email }}>', subject: 'Hi', text: 'Hi' };
    const config = { tool: 'send_email', with: mail, approval: 'always' };
    await shop.publish('mail', flowAround('Mail', { id: 'mail', kind: 'tool', config }));
    const name = 'Berg, "Ann" <boss@shop.test>';
    await page.goto(`/runs/${await shop.run('mail', { name, email: 'ann@other.test' })}`);
    await page.reload();
    await page.getByRole('button', { name: 'Review' }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText(/Recipients\s*as it will be sent\s*ann@other.test/);
    await dialog.getByRole('button', { name: 'Approve' }).click();
    await expect(inspectorOn(page).status).toHaveText('Succeeded');
    expect(smtp.messages).toMatchObject([{ to: ['ann@other.test'], mail: { to: { value: [{ name }] } } }]);
  } finally {
    await smtp.close();
  }
});

test('a declined call is not sent, and the model is told why', async ({ page, shop }) => {
  const { row, part } = inspectorOn(page);
  const id = await proposeRefund(shop);
  await page.goto('/approvals');
  const asked = page.getByRole('cell').first();
  const gist = /^refund http_request cus_20417abc\s*order ORD-7 amount 64 note It arrived cracked\..{0,70}…\s*$/;
  await expect(asked).toHaveText(gist);
  await expect(asked.getByTitle('Filled by the model')).toHaveCount(3);
  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByLabel('Reason').fill('Already refunded');
  await page.getByRole('button', { name: 'Decline' }).click();
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  await page.goto('/approvals?status=decided');
  await expect(asked).toHaveText(gist);
  await page.getByRole('button', { name: 'View' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Declined.*as it was proposed.*POST.*refunds.*The last words/s);

  await page.goto(`/runs/${id}`);
  await row(/refund\s+Declined/).click();
  await expect(part('Model saw')).toContainText('Already refunded');
  await expect(part('Proposed')).toContainText('POST');
  expect(shop.requests).toEqual([]);
});

test('an answer that comes second is refused, and the dialog says why', async ({ page, shop, signedIn }) => {
  const { status } = inspectorOn(page);
  const decided = await page.context().newPage();
  await decided.goto('/approvals?status=decided');
  await expect(decided.getByText('Nothing has been decided')).toBeVisible();
  await page.goto(`/runs/${await proposeRefund(shop)}`);
  await page.getByRole('button', { name: 'Review' }).click();
  const { items } = await signedIn.api<{ items: { id: string }[] }>('GET', '/api/approvals');
  await signedIn.api('POST', `/api/approvals/${items[0]?.id}`, { decision: 'decline' });
  await expect(page.getByText('waits for approval')).toBeHidden();
  await expect(decided.getByRole('cell', { name: 'Declined' })).toBeVisible();

  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByRole('alert')).toContainText(/not recorded.*already answered/);
  await page.getByRole('button', { name: 'OK' }).click();
  await expect(status).toHaveText('Succeeded');
  expect(shop.requests).toEqual([]);
});

for (const { choice, ending, decided } of [
  { choice: 'Mark as done', ending: 'Succeeded', decided: 'Marked as done' },
  { choice: 'Fail', ending: 'Failed', decided: 'Marked as failed' },
]) {
  test(`a write with no reply is sent again only on Retry, and settled by ${choice}`, async ({ page, shop }) => {
    const { status, row, part } = inspectorOn(page);
    const config = { tool: 'http_request', with: { method: 'POST', url: `${shop.url}/silent` } };
    await shop.publish('pay', flowAround('Pay', { id: 'pay', kind: 'tool', config }));
    await page.goto(`/runs/${await shop.run('pay', {})}?step=pay`);
    await expect(row(/pay\s+Unknown/)).toBeVisible();
    await page.getByRole('button', { name: 'Review' }).click();
    await expect(page.getByRole('dialog')).toContainText('may or may not have happened');
    expect(shop.requests).toHaveLength(1);

    await page.getByRole('button', { name: 'Retry' }).click();
    await expect(row('Outcome unknown')).toHaveCount(2);
    await page.getByRole('button', { name: 'Review' }).click();
    await page.getByRole('button', { name: choice, exact: true }).click();
    await expect(status).toHaveText(ending);
    await expect(part('Decisions')).toContainText(new RegExp(`Retried by.*${decided} by`));
    expect(shop.requests).toHaveLength(2);
  });
}

test('Decided tells a write that was never sent, and a call past the budget asks nobody', async ({ page, shop }) => {
  const call = { tool: 'refund', arguments: { body: { amount: 1 } } };
  const script = [{ calls: [call, call] }, { calls: [call] }, { text: 'That is settled.' }];
  const flow = supportFlow(shop, { script }) as { nodes: { config: object }[] };
  Object.assign(flow.nodes[0]?.config ?? {}, { budget: { run: { credits: 1 } } });
  await shop.publish('support', flow);
  const id = await shop.run('support', { message: 'Refund my lamps' });
  await page.goto('/approvals');
  for (const left of [2, 1]) {
    await expect(page.getByRole('button', { name: 'Review' })).toHaveCount(left);
    await page.getByRole('button', { name: 'Review' }).first().click();
    await page.getByRole('button', { name: 'Approve' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await page.getByText('Decided', { exact: true }).click();
  await expect(page.getByRole('cell', { name: 'Approved, not sent' })).toBeVisible();
  await expect(page.getByRole('cell', { name: 'Approved', exact: true })).toBeVisible();
  await page.goto(`/runs/${id}`);
  await expect(inspectorOn(page).status).toHaveText('Succeeded');
  expect(shop.requests).toHaveLength(1);
});
