import { startMcpServer } from '../apps/server/src/testing/mcp-servers.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } });

test('the studio names all that an import left out', async ({ page, signedIn }) => {
  const headers = [
    'referer: https://shop.example.com/me?email=alice%40example.com',
    'if-none-match: "a"',
    'sec-fetch-mode: cors',
  ];
  const options = `${headers.map((header) => `-H '${header}'`).join(' ')} -b '_ga=1; theme=dark' -H 'Connection: close' -sk`;
  await signedIn.api('POST', '/api/tools/orders/import', {
    curl: `curl https://shop.example.com/orders?email=alice%40example.com&open=true#top ${options} | jq .`,
  });
  await page.goto('/tools/api/orders');
  const notes = page.getByRole('list', { name: 'Notes from the import' }).getByRole('listitem');
  await expect(notes).toContainText([
    'pipe into jq',
    '-s is',
    '-k is',
    'fragment',
    'referer, if-none-match',
    'Connection',
    '_ga',
  ]);
  await expect(notes.last()).toBeInViewport({ ratio: 1 });
  await expectAccessible(page, 'an import’s notes');
});

test('an MCP server’s malformed tool is named beside its good ones', async ({ page, signedIn }) => {
  const mcp = await startMcpServer({ findIssues: {}, closeIssue: { inputSchema: { type: 'array' } } });
  await using _ = { [Symbol.asyncDispose]: mcp.close };
  await signedIn.api('PUT', '/api/mcp-servers/tracker', { url: mcp.url });
  await page.goto('/tools/mcp/tracker');
  await page.getByRole('checkbox', { name: 'findIssues' }).click();
  await page.getByRole('button', { name: 'Add 1 tool' }).click();
  await expect(page.getByRole('link', { name: 'find_issues' })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('list', { name: 'Tools that cannot be used' })).toContainText(
    /closeIssue.*inputSchema\.type/,
  );
  await expectAccessible(page, 'an MCP server with a malformed tool');
});
