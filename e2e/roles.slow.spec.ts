import type { Locator, Page } from '@playwright/test';
import { startMcpServer } from '../apps/server/src/testing/mcp-servers.ts';
import { refusalOf, routes } from '../packages/api/src/index.ts';
import { expect, test } from './support/shop.ts';
import { colleague, furnish, ownWorkspace, watchRefusals } from './support/team.ts';

const CONTROLS = 'button:visible:enabled:not([aria-disabled=true])';

function permissionOf(method: string, path: string) {
  const matches = (name: string) => new RegExp(`^${name.replace(/:\w+/g, '[^/]+')}$`).test(`${method} ${path}`);
  return Object.entries(routes).find(([name]) => matches(name))?.[1].permission;
}

/** A control may have gone, or be covered, since it was counted. */
const press = (control: Locator) => control.click({ timeout: 300, noWaitAfter: true }).catch(() => undefined);

/** Presses each control of a screen, each item of a menu that it opens, and the last button of a dialog. */
async function pressAll(page: Page, open: () => Promise<void>): Promise<void> {
  await open();
  const { pathname } = new URL(page.url());
  const controls = page.getByRole('main').locator(CONTROLS);
  const items = page.getByRole('menuitem');

  async function finish(): Promise<void> {
    const action = page.getByRole('dialog').locator('footer button').last();
    if (await action.isVisible()) await press(action);
    for (let depth = 0; depth < 3 && (await page.locator('.floating:not(li)').count()) > 0; depth++)
      await page.keyboard.press('Escape');
    if (new URL(page.url()).pathname !== pathname) await open();
  }

  for (let index = 0; index < Math.min(await controls.count(), 50); index++) {
    await press(controls.nth(index));
    for (let item = (await items.count()) - 1; item >= 0; item--) {
      await press(items.nth(item));
      await finish();
      if (item > 0) await press(controls.nth(index));
    }
    await finish();
  }
}

// An editor who may publish is refused less than one who may not.
for (const role of ['viewer', 'editor'] as const) {
  const standing = { role, onlyOwnersPublish: true };
  test(`no control asks for what is refused to the ${role} @own-server`, async ({
    browser,
    shop,
    signedIn: { api },
  }) => {
    test.setTimeout(600_000);
    const mcp = await startMcpServer({ closeIssue: { description: 'Closes an issue.' } });
    await using _ = { [Symbol.asyncDispose]: mcp.close };
    const screens = await furnish(api, shop, mcp.url);
    const id = await ownWorkspace(api);
    const bo = await colleague(browser, api, 'bo@example.com');
    await api('PUT', `/api/workspaces/${id}/members/bo@example.com`, { role });
    await api('PATCH', `/api/workspaces/${id}`, { onlyOwnersPublish: true });
    const refused = watchRefusals(bo);
    bo.on('dialog', (dialog) => dialog.accept());

    // Changes are judged and not sent, so that every screen keeps what it shows.
    let changes = 0;
    await bo.route('**/api/**', (route) => {
      const [method, { pathname }] = [route.request().method(), new URL(route.request().url())];
      if (method === 'GET') return route.continue();
      changes++;
      const permission = permissionOf(method, pathname);
      if (permission !== 'self' && refusalOf(standing, permission))
        refused.push(`${method} ${pathname} from ${bo.url()}`);
      return route.fulfill({ status: 422, json: { code: 'invalid_request', detail: 'Held back.', status: 422 } });
    });

    for (const [path, text] of Object.entries(screens)) {
      await pressAll(bo, async () => {
        await bo.goto(`/w/${id}${path}`);
        await expect(bo.getByRole('main').getByText(text).first(), path).toBeVisible();
        await expect(bo.getByRole('status').filter({ hasText: /^Loading/ })).toHaveCount(0);
      });
    }
    expect(refused).toEqual([]);
    expect(changes).toBeGreaterThan(0);
    await bo.context().close();
  });
}
