import { startServer } from '@bridle/egress/testing';
import { answeringFlow } from './support/answering-flow.ts';
import { expect, flowAround, inspectorOn, test } from './support/shop.ts';

test('a problem names its setting as the form does, and a lost connection is said in plain words', async ({
  page,
  signedIn: { api },
}) => {
  const config = { tool: 'http_request', with: { url: 'https://example.com', days: 3 } };
  const flow = flowAround('Wrong', { id: 'read', kind: 'tool', config });
  await api('PUT', '/api/flows/wrong', answeringFlow(1));
  await api('PUT', '/api/flows/wrong/draft', { flow, revision: 1 });
  await expect(api('POST', '/api/flows/wrong/publish', {})).rejects.toThrow('Parameters › days: ');
  await page.goto('/flows/wrong');
  await page.getByRole('button', { name: '1 problem' }).click();
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('read Parameters › days');

  await page.goto('/settings/providers');
  await page.getByRole('button', { name: 'Add provider' }).click();
  await page.getByLabel('Base URL').fill('localhost');
  await page.getByLabel('API key').fill('key');
  await page.getByRole('button', { name: 'Save provider' }).click();
  await expect(page.getByRole('alert')).toContainText('Base URL: Write an http');

  await page.route(/\/api\/budgets/, (route) => route.abort());
  await page.goto('/usage/budgets');
  await expect(page.getByRole('alert')).toContainText('The server did not answer.');
});

test('the scan lets a constant mail be published, and says how to accept one that is not', async ({
  page,
  signedIn: { api },
}) => {
  const mailing = (text: string): object => {
    const config = { tool: 'send_email', with: { to: '{{ input.email }}', subject: 'Thanks', text } };
    return flowAround('Thanks', { id: 'thank', kind: 'tool', config });
  };
  await api('PUT', '/api/flows/thanks', mailing('We got your message.'));
  await api('POST', '/api/flows/thanks/publish', {});

  await api('PUT', '/api/flows/thanks', mailing('You wrote: {{ input.message }}'));
  await expect(api('POST', '/api/flows/thanks/publish', {})).rejects.toThrow(
    'To accept it and go on, send acceptFindings',
  );
  await page.goto('/flows/thanks');
  await page.getByRole('button', { name: /^Scan:/ }).click();
  await expect(page.getByRole('dialog', { name: 'Scan' })).toContainText('accept it: choose Publish');
});

test('an answer that breaks off, an ended session and a failed template are said in plain words', async ({
  page,
  shop,
  signedIn: { password },
}) => {
  const proxy = await startServer((_, response) => {
    response.writeHead(200, { 'content-length': 100 }).write('{"items":', () => response.socket.end());
  });
  await page.route(/\/api\/budgets/, (route) => route.continue({ url: proxy.url }));
  await page.goto('/usage/budgets');
  await expect(page.getByRole('alert')).toContainText('The server did not answer.');
  expect(proxy.requests).not.toEqual([]);
  await proxy.close();

  await shop.publish(
    'sum',
    flowAround('Sum', { id: 'sum', kind: 'set', config: { value: { total: '{{ input.n | divided_by: 0 }}' } } }),
  );
  await page.goto(`/runs/${await shop.run('sum', { n: 1 })}`);
  await expect(inspectorOn(page).history).toContainText('Value › total: ');

  await page.goto('/flows');
  await page.getByRole('button', { name: 'New flow' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('Billing');
  await page.context().clearCookies();
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Your session has ended' }).getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText(/^This was not done, because your session had ended/);
  await expect(page.getByRole('dialog').getByLabel('Name')).toHaveValue('Billing');
});
