import { expectFits } from './in-page/expect-fits.ts';
import { apiAt } from './support/account.ts';
import { answeringFlow, publish } from './support/answering-flow.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';

const python = (limit: number) => ({
  kind: 'python',
  source: `def run():\n    """Gives the limit."""\n    return ${limit}\n`,
});

const flowOf = (greeting: string) => ({
  format: 1,
  name: 'Support',
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    { id: 'most', kind: 'tool', config: { tool: 'limit' } },
    { id: 'reply', kind: 'respond', config: { value: `${greeting} from {{ vars.PLACE }}: {{ most }}` } },
  ],
  edges: [
    { from: 'start', to: 'most' },
    { from: 'most', to: 'reply' },
  ],
});

test('a flow is promoted from the app, once the target has what it needs @own-server', async ({
  page,
  bridle,
  signedIn,
}) => {
  const { api: staging } = signedIn;
  const dialog = page.getByRole('dialog', { name: 'Promote "support"' });
  const submit = dialog.getByRole('button', { name: 'Promote to Production' });
  const promoteItem = page.getByRole('menuitem', { name: 'Promote' });
  const openMenu = () => page.getByRole('button', { name: 'Actions for Support', exact: true }).click();
  await staging('PUT', '/api/variables/PLACE', { value: 'staging' });
  await staging('PUT', '/api/tools/limit', python(100));
  await publish(staging, 'support', flowOf('Hello'));
  await page.goto('/flows');
  await openMenu();
  await expect(page.getByRole('menuitem', { name: 'Export' })).toBeVisible();
  await expect(promoteItem).toBeHidden();

  const { id } = await staging<{ id: string }>('POST', '/api/workspaces', { name: 'Production' });
  const production = apiAt(bridle.url, await bridle.cli(['key', 'create', signedIn.email, '--workspace', id]));
  await page.reload();
  await openMenu();
  await promoteItem.click();
  await expect(dialog.getByRole('region', { name: 'Production lacks' })).toContainText('the variable PLACE');
  await expect(submit).toBeDisabled();
  await production('PUT', '/api/variables/PLACE', { value: 'production' });
  await dialog.getByRole('button', { name: 'Check again' }).click();
  await submit.click();
  await expect(page.getByText('Promoted to Production', { exact: true })).toBeVisible();
  expect(await production('POST', '/run/support', {})).toBe('Hello from production: 100');

  await page.goto('/flows/support/versions');
  const button = page.getByRole('button', { name: 'Promote', exact: true });
  await button.click();
  await expect(dialog).toContainText('There is nothing to promote');
  await expect(submit).toBeDisabled();
  await page.keyboard.press('Escape');

  await staging('PUT', '/api/tools/limit', python(250));
  await publish(staging, 'support', flowOf('Welcome'));
  await publish(production, 'other', { ...flowOf('Hi'), name: 'Other' });
  await production('PUT', '/api/flows/support', flowOf('Howdy'));
  await page.reload();
  await button.click();
  await expect(dialog.getByRole('listitem', { name: 'support' }).locator('ins')).toHaveText('Welcome');
  await expect(dialog.getByRole('listitem', { name: 'limit' })).toContainText('+    return 250');
  await expect(dialog).toContainText('also reaches the live flow "other"');
  await expect(dialog.getByRole('region', { name: 'Edits that would be lost' })).toContainText('Howdy');
  await expect(submit).toBeDisabled();
  await expectAccessible(page, 'a promotion');
  await expectFits(page, 'a promotion');
  const overwrite = dialog.getByRole('checkbox', { name: 'Replace what was done in Production' });
  await overwrite.check();

  // What was agreed to is not what is there now.
  await production('PUT', '/api/flows/support', answeringFlow('Another edit'));
  await submit.click();
  await expect(dialog.getByRole('alert')).toContainText('has changed since the preview');
  await expect(overwrite).not.toBeChecked();
  await overwrite.check();
  await dialog.getByLabel('Note').fill('A warmer greeting');
  await page.context().setOffline(true);
  await submit.click();
  await expect(dialog.getByRole('alert')).toContainText('The server did not answer');
  await page.context().setOffline(false);
  await submit.click();
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(page).toHaveURL(new RegExp(`/w/${id}/flows/support/versions`));
  await expect(page.getByText(/^Promoted from .*, v2: A warmer greeting$/).first()).toBeVisible();
  await expect(page.getByText('The same as the live version')).toBeVisible();
  expect(await production('POST', '/run/support', {})).toBe('Welcome from production: 250');
});

test('two workspaces of one name are told apart @own-server', async ({ page, signedIn: { api } }) => {
  const make = (name: string) => api<{ id: string }>('POST', '/api/workspaces', { name });
  const [first, second] = [await make('Production'), await make('Production'), await make('Trial')];
  await publish(api, 'support', answeringFlow('Hello'));
  await page.goto('/flows/support/versions');
  await page.getByRole('button', { name: 'Promote', exact: true }).click();
  await page.getByRole('combobox', { name: 'To' }).click();
  await expect(page.getByRole('option')).toHaveCount(3);
  await expect(page.getByRole('option', { name: 'Trial', exact: true })).toBeVisible();
  await page.getByRole('option', { name: `Production (${second.id})` }).click();
  await page.getByRole('button', { name: 'Promote to Production' }).click();
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(page).toHaveURL(new RegExp(`/w/${second.id}/flows/support/versions`));
  await page.getByRole('button', { name: 'Workspace: Production' }).click();
  await page.getByRole('menuitemradio', { name: first.id }).click();
  await expect(page).toHaveURL(`/w/${first.id}/flows`);
});
