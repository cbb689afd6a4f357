import { startMcpServer, takes, text } from '../apps/server/src/testing/mcp-servers.ts';
import { expectFits } from './in-page/expect-fits.ts';
import { expectAccessible } from './support/axe.ts';
import { canvasNode, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } });

test('adds an MCP server, publishes one of its tools, and reviews its change', async ({ page, signedIn }) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const findIssues = {
    description: 'Finds the issues that match a query.',
    inputSchema: takes({ query: { type: 'string', description: 'Words to look for' } }),
    annotations: { readOnlyHint: true },
    run: ({ query }: { query: string }) => text(JSON.stringify({ issues: [{ title: `About ${query}` }] })),
  };
  const closeIssue = { description: 'Closes an issue.', annotations: { destructiveHint: true } };
  const mcp = await startMcpServer({ findIssues, closeIssue }, 'a-token-for-the-tracker');
  await using _ = { [Symbol.asyncDispose]: mcp.close };

  await page.goto('/tools');
  await button('Add an MCP server').click();
  await page.getByLabel('Name', { exact: true }).fill('tracker');
  await page.getByLabel('Address').fill(mcp.url);
  await page.getByLabel('Authentication').click();
  await page.getByRole('option', { name: 'A new token' }).click();
  await page.getByLabel('Token', { exact: true }).fill(mcp.token);
  await button('Add server').click();
  await page.getByRole('checkbox', { name: 'findIssues' }).click();
  await expectAccessible(page, 'an MCP server');
  await expectFits(page, 'an MCP server');
  await button('Add 1 tool').click();
  await page.getByRole('link', { name: 'find_issues' }).click();

  await expect(page.getByText('It counts as a write until')).toBeVisible();
  await page.getByRole('radio', { name: 'Reads' }).click();
  await button('Test call').click();
  await page.getByRole('dialog').getByLabel('query').fill('lamps');
  await button('Send').click();
  await expect(page.getByRole('region', { name: 'Result, as the model gets it' })).toContainText('About lamps');
  await button('Done').click();
  await button('Confirm review').click();
  await button('Publish').click();
  await expect(page.getByText('Published v1', { exact: true })).toBeVisible();
  const nodes = [
    { id: 'start', kind: 'start', config: {} },
    { id: 'find', kind: 'tool', config: { tool: 'find_issues', with: { query: 'lamps' } } },
  ];
  await signedIn.api('PUT', '/api/flows/triage', {
    format: 1,
    name: 'Triage',
    nodes,
    edges: [{ from: 'start', to: 'find' }],
  });

  await signedIn.api('POST', '/api/flows/triage/publish', {});

  Object.assign(findIssues, { description: 'Finds issues, closed ones too.', annotations: { destructiveHint: true } });
  await page.getByRole('link', { name: 'Open tracker' }).click();
  await expect(page.getByRole('article', { name: 'find_issues' })).toContainText(
    /closed ones too.*Only reads: yes → not said/,
  );
  const headers = { authorization: `Bearer ${signedIn.key}` };
  expect((await page.request.post('/run/triage', { headers, data: {} })).status()).toBe(202);
  expect(mcp.calls).toHaveLength(1);
  await page.goto('/flows/triage');
  await openNode(page, 'find');
  await expect(page.getByText('has changed it since this version was reviewed').first()).toBeVisible();
  await expect(page.getByText('so every call waits for a person')).toBeVisible();
  await expect(canvasNode(page, 'find')).toContainText('Approval');
  const offered = (await signedIn.api('GET', '/api/chat/tools?surface=workspace')).items;
  expect(offered.find(({ name }) => name === 'find_issues').confirms).toBe(true);
  await page.goto('/tools');
  await expect(page.getByRole('table', { name: 'MCP servers' })).toContainText('1 tool changed');
  await page.getByRole('link', { name: 'Open in Review studio' }).click();
  await expect(page.getByRole('list', { name: 'Changes on the server' })).toBeVisible();
  await expectFits(page, 'a changed MCP tool');
  await button('Review the new definition').click();
  await expect(page.getByRole('radio', { name: 'Writes' })).toBeChecked();
  await page.reload();
  const taken = page.getByRole('region', { name: 'What the server changed since v1' });
  await expect(taken).toContainText(/may destroy data.*match a query.*closed ones too/);
  await button('Confirm review').click();
  await button('Publish').click();
  await expect(page.getByText('Published v2', { exact: true })).toBeVisible();
  await expect(page.getByLabel('Tool description')).toHaveValue(findIssues.description);
  await expect(taken).toBeHidden();

  mcp.tools = { closeIssue };
  await signedIn.api('POST', '/api/mcp-servers/tracker/check');
  await signedIn.api('PATCH', '/api/tools/find_issues', { timeout: 5 });
  await page.reload();
  await expect(page.getByRole('region', { name: 'Checks' })).toContainText('no longer lists this tool');
  await button('Confirm review').click();
  const refused = page.waitForResponse('**/find_issues/publish');
  await button('Publish').click();
  expect((await refused).status()).toBe(422);
});
