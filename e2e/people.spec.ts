import { startSmtpServer } from '@bridle/tools/testing';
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

test('a colleague is invited by mail to a workspace, forgets the password, and is removed @own-server', async ({
  page,
  browser,
  signedIn,
}) => {
  const smtp = await startSmtpServer({ rejects: ['typo@example.com'] });
  await using _closing = { [Symbol.asyncDispose]: smtp.close };
  await signedIn.api('PUT', '/api/mail', { url: smtp.url, from: 'bridle@example.com' });
  const team = await signedIn.api('POST', '/api/workspaces', { name: 'Support' });
  const dialog = page.getByRole('dialog');
  const lastLink = () => /http\S+/.exec(smtp.messages.at(-1)?.mail.text ?? '')?.[0] as string;
  const invite = async (email: string) => {
    await page.getByRole('button', { name: 'Invite', exact: true }).click();
    await dialog.getByLabel('Email').fill(email);
    await dialog.getByRole('combobox', { name: 'Add to a workspace' }).click();
    await page.getByRole('option', { name: 'Support' }).click();
    await dialog.getByRole('button', { name: 'Send invite' }).click();
  };

  await page.goto('/settings/people');
  await invite('typo@example.com');
  await expect(dialog.getByRole('alert')).toContainText('It could not be mailed.');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await invite('bo@example.com');
  await expect(dialog).toContainText('This link was mailed to bo@example.com');

  const bo = await browser.newPage();
  await bo.goto(lastLink().slice(0, -1));
  await expect(bo.getByRole('heading', { name: 'This link does not work' })).toBeVisible();
  await bo.route('**/read-link', (route) => route.abort());
  await bo.goto(`${lastLink()}.`);
  await expect(bo.getByRole('heading', { name: 'This link could not be checked' })).toBeVisible({ timeout: 15_000 });
  await bo.unroute('**/read-link');
  await bo.getByRole('button', { name: 'Try again' }).click();
  await expect(bo.getByText('invited you to the workspace “Support”, as editor')).toBeVisible();
  await bo.getByLabel('Password').fill('the first password');
  await bo.getByRole('button', { name: 'Create account' }).click();
  await expect(bo).toHaveURL(new RegExp(`/w/${team.id}/flows$`));

  await bo.context().clearCookies();
  await bo.goto(new URL('/sign-in', bo.url()).href);
  await bo.getByRole('link', { name: 'Forgot your password?' }).click();
  await expect(bo.getByRole('button', { name: 'Mail me a link' })).toBeVisible();
  await bo.getByLabel('Email').fill('Bo@example.com');
  await bo.getByRole('button', { name: 'Mail me a link' }).click();
  await expect(bo.getByRole('heading', { name: 'Check your mail' })).toBeVisible();
  await expect.poll(lastLink).toContain('/reset#');
  await bo.goto(lastLink());
  await bo.getByLabel('Password').fill('the second password');
  await bo.getByRole('button', { name: 'Set password' }).click();
  await expect(bo).toHaveURL(/\/flows$/);

  await page.reload();
  await page.getByRole('button', { name: 'Actions for bo@example.com' }).click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await expect(dialog).toContainText('3 flows (3 live)');
  await expect(dialog).toContainText('go on in Support');
  await expect(dialog.getByRole('button', { name: 'Remove' })).toBeDisabled();
  await dialog.getByRole('combobox').click();
  await page.getByRole('option', { name: `Hand over to ${signedIn.email}` }).click();
  await dialog.getByRole('button', { name: 'Remove' }).click();
  await expect(dialog).toBeHidden();
  await page.reload();
  await expect(page.getByRole('table', { name: 'People' })).not.toContainText('bo@example.com');
  expect((await signedIn.api('GET', '/api/workspaces')).items).toContainEqual(
    expect.objectContaining({ name: 'bo@example.com', role: 'owner', members: 1 }),
  );
  await bo.reload();
  await expect(bo).toHaveURL(/sign-in/);
  await bo.close();
});
