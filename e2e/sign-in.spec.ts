import { startIdentityProvider } from '@bridle/server/testing/identity-provider';
import { TOTP } from 'otpauth';
import { expectFits } from './in-page/expect-fits.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function logIn(page, user) {
  await page.getByLabel('User').fill(user);
  await press(page, 'Log in');
}

test('an admin sets up single sign-on and requires it, and a colleague joins by their group @own-server', async ({
  page,
  browser,
  bridle,
  signedIn,
}) => {
  const provider = await startIdentityProvider(`${bridle.url}/sign-in/callback`);
  await using _stop = { [Symbol.dispose]: provider.close };
  Object.assign(provider.people, {
    admin: { email: signedIn.email, email_verified: true },
    bo: { email: 'bo@example.com', email_verified: true, groups: ['/support'] },
    eve: { email: signedIn.email, email_verified: false },
  });
  const team = await signedIn.api('POST', '/api/workspaces', { name: 'Support' });
  const dialog = page.getByRole('dialog');

  await page.goto('/settings/sso');
  await expect(page.getByText(`${bridle.url}/sign-in/callback`)).toBeVisible();
  await press(page, 'Set up');
  await dialog.getByLabel('Name').fill('Acme ID');
  await dialog.getByLabel('Issuer').fill(provider.settings.issuer);
  await dialog.getByLabel('Client id').fill(provider.settings.clientId);
  await dialog.getByLabel('Client secret').fill('mistyped');
  await dialog.getByLabel('Allowed domains').fill('example.com');
  await press(dialog, 'Save');
  await press(page, 'Test settings');
  await expect(page.getByRole('alert')).toContainText('did not accept the client’s id and secret');
  await press(page, 'Edit Acme ID');
  await dialog.getByLabel('Client secret').fill(provider.settings.clientSecret);
  await press(dialog, 'Save');
  await press(page, 'Test settings');
  await expect(page.getByText('The provider answered')).toBeVisible();
  await press(page, 'Add a rule');
  await dialog.getByLabel('Group').fill('support');
  await dialog.getByLabel('Workspace').click();
  await page.getByRole('option', { name: 'Support' }).click();
  await press(dialog, 'Add');
  await expect(page.getByText('Editor in Support')).toBeVisible();
  await expect(dialog).toBeHidden();
  await expectAccessible(page, 'single sign-on');
  await expectFits(page, 'single sign-on');

  await press(page, 'Sign in with Acme ID');
  await logIn(page, 'admin');
  await page.getByLabel('Password').fill(signedIn.password);
  await press(page, 'Link and sign in');
  await expect(page).toHaveURL(/\/settings\/sso$/);

  const bo = await browser.newPage();
  const wanted = `${bridle.url}/w/${team.id}/runs?status=failed`;
  await bo.goto(wanted);
  await expect(bo.getByLabel('Password')).toBeVisible();
  await press(bo, 'Continue with Acme ID');
  await press(bo, 'Cancel');
  await expect(bo.getByRole('alert')).toContainText('The user said no');
  await press(bo, 'Try again');
  await logIn(bo, 'eve');
  await expect(bo.getByRole('alert')).toContainText(`has not verified ${signedIn.email}`);
  await press(bo, 'Use another account');
  await logIn(bo, 'bo');
  await expect(bo).toHaveURL(wanted);
  expect((await signedIn.api('GET', `/api/workspaces/${team.id}/members`)).items[1]).toMatchObject({
    email: 'bo@example.com',
    role: 'editor',
    byGroup: true,
  });
  await bo.goto(`${bridle.url}/settings/account`);
  await expect(bo.getByText('have no password here')).toBeVisible();

  await press(page, 'Require single sign-on');
  await press(dialog, 'Require');
  await expect(page.getByRole('button', { name: 'Allow passwords' })).toBeVisible();
  await bo.request.post(`${bridle.url}/api/auth/sign-out`);
  await bo.goto(`${bridle.url}/sign-in?next=//127.0.0.1:1/`);
  await expect(bo.getByRole('button', { name: 'Continue with Acme ID' })).toBeVisible();
  await expect(bo.getByLabel('Password')).toBeHidden();
  await press(bo, 'Continue with Acme ID');
  await expect(bo).toHaveURL(new RegExp(`^${bridle.url}.*/flows$`));

  expect(await bridle.cli(['sso', 'allow-passwords'])).toContain('no longer required');
  await page.reload();
  await expect(page.getByText('They work beside Acme ID')).toBeVisible();
  await bo.close();
});

test('a second factor is turned on, asked for, and reset by a command @own-server', async ({
  page,
  bridle,
  signedIn,
}) => {
  const dialog = page.getByRole('dialog');
  const signIn = async () => {
    await page.context().clearCookies();
    await page.goto('/settings/account');
    await page.getByLabel('Email').fill(signedIn.email);
    await page.getByLabel('Password').fill(signedIn.password);
    await press(page, 'Sign in');
  };

  await page.goto('/settings/account');
  await press(page, 'Turn on');
  await dialog.getByLabel('Password').fill(signedIn.password);
  await press(dialog, 'Continue');
  await expect(dialog.getByRole('img', { name: 'QR code' })).toBeVisible();
  const app = new TOTP({ secret: await dialog.getByText(/^[A-Z2-7]{32}$/).innerText() });
  await dialog.getByLabel('Code', { exact: true }).fill(app.generate());
  await press(dialog, 'Turn on');
  const recoveryCodes = (await dialog.getByText(/^(\w{4}-){3}/).innerText()).split('\n');
  await press(dialog, 'Done');

  await signIn();
  await page.getByLabel('Code').fill('wrong');
  await press(page, 'Sign in');
  await expect(page.getByRole('alert')).toHaveText('The code is wrong.');
  await page.getByLabel('Code').fill(recoveryCodes[0]);
  await press(page, 'Sign in');
  await expect(page.getByText('Recovery codes left: 9')).toBeVisible();

  expect(await bridle.cli(['user', 'reset-second-factor', signedIn.email])).toContain('no longer has');
  await signIn();
  await expect(page.getByRole('button', { name: 'Turn on' })).toBeVisible();
});
