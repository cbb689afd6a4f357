import { expect, test } from './support/fixtures.ts';

test('an admin invites someone, shares a provider, grants, resets and disables @own-server', async ({
  page,
  browser,
  signedIn,
}) => {
  await signedIn.api('PUT', '/api/providers/team', { kind: 'openai', apiKey: 'sk-never-shown' });
  const dialog = page.getByRole('dialog');
  const row = page.getByRole('row', { name: /ann@example.com/ });
  const ann = await browser.newPage();
  const act = async (name: string, email = 'ann@example.com') => {
    await page.getByRole('button', { name: `Actions for ${email}` }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  const followLink = async (button: string) => {
    const link = await dialog.getByText(/^http.*#/).innerText();
    await dialog.getByRole('button', { name: 'Done' }).click();
    await ann.goto(link);
    await expect(ann.getByLabel('Email')).toHaveValue('ann@example.com');
    await ann.getByLabel('Password').fill(`${button} password`);
    await ann.getByRole('button', { name: button }).click();
    await expect(ann).toHaveURL(/\/flows$/);
    return link;
  };

  await page.goto('/settings/providers');
  await page.getByRole('button', { name: 'Share team' }).click();
  await dialog.getByRole('button', { name: 'Share', exact: true }).click();
  await expect(dialog).toBeHidden();
  await page.getByRole('link', { name: 'People' }).click();
  await page.getByRole('button', { name: 'Invite', exact: true }).click();
  await dialog.getByLabel('Email').fill('ann@example.com');
  await dialog.getByLabel('Credits').fill('100');
  await dialog.getByRole('button', { name: 'Create link' }).click();
  const invite = await followLink('Create account');

  await ann.goto(new URL('/settings/providers', invite).href);
  await expect(ann.getByText(`Shared by ${signedIn.email}`)).toBeVisible();
  await expect(ann.getByRole('button', { name: 'Edit team' })).toHaveCount(0);
  await expect(ann.getByRole('link', { name: 'People' })).toHaveCount(0);
  await ann.goto(invite);
  await expect(ann.getByRole('heading', { name: 'This link does not work' })).toBeVisible();

  await page.reload();
  await act('Grant credits');
  await dialog.getByLabel('Credits to add').fill('50');
  await dialog.getByRole('button', { name: 'Grant' }).click();
  await expect(row).toContainText('150');
  await act('Reset password');
  await dialog.getByRole('button', { name: 'Reset password' }).click();
  await followLink('Set password');

  await act('Disable');
  await dialog.getByRole('button', { name: 'Disable' }).click();
  await expect(row).toContainText('Disabled');
  await ann.reload();
  await expect(ann).toHaveURL(/sign-in/);
  await ann.close();
  await act('Make member', signedIn.email);
  await dialog.getByRole('button', { name: 'Make member' }).click();
  await expect(dialog).toContainText('is the last admin');
});
