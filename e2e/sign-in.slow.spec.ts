import { startIdentityProvider } from '@bridle/server/testing/identity-provider';
import { TOTP } from 'otpauth';
import { expectFits } from './in-page/expect-fits.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function sweep(page, screen) {
  await expectFits(page, screen);
  await expectAccessible(page, screen);
}

test('the screens of signing in fit and are accessible, and outlast a lost session, network and provider @own-server', async ({
  page,
  context,
  browser,
  bridle,
  signedIn,
}) => {
  test.slow();
  const provider = await startIdentityProvider(`${bridle.url}/sign-in/callback`);
  await using _stop = { [Symbol.dispose]: provider.close };
  provider.people.admin = { email: signedIn.email, email_verified: true };
  provider.people.guest = { email: 'guest@elsewhere.example', email_verified: true };
  const team = await signedIn.api('POST', '/api/workspaces', { name: 'Support' });
  const rules = [{ group: '7c0e1f0a-5b1d-4c7e-9f55-0d2a6b8e3c41', workspace: team.id, role: 'viewer' }];
  await signedIn.api('PUT', '/api/sso', { ...provider.settings, rules });
  const dialog = page.getByRole('dialog');

  await page.goto('/settings/sso');
  await expect(page.getByText('Viewer in Support')).toBeVisible();
  await sweep(page, 'single sign-on');
  for (const opener of ['Edit Acme ID', 'Add a rule']) {
    await press(page, opener);
    await sweep(page, opener);
    await press(dialog, 'Cancel');
  }

  await page.goto('/settings/account');
  await press(page, 'Turn on');
  await dialog.getByLabel('Password').fill(signedIn.password);
  await press(dialog, 'Continue');
  const app = new TOTP({ secret: await dialog.getByText(/^[A-Z2-7]{32}$/).innerText() });
  await sweep(page, 'the QR code');
  await dialog.getByLabel('Code', { exact: true }).fill(app.generate());
  await press(dialog, 'Turn on');
  const recoveryCodes = (await dialog.getByText(/^(\w{4}-){3}/).innerText()).split('\n');
  await sweep(page, 'the recovery codes');
  await press(dialog, 'Done');

  await context.clearCookies();
  await page.getByRole('link', { name: 'API keys' }).click();
  await expect(dialog.getByRole('button', { name: 'Continue with Acme ID' })).toBeVisible();
  await context.setOffline(true);
  await press(dialog, 'Continue with Acme ID');
  await expect(dialog.getByRole('alert')).toContainText('did not answer');
  await context.setOffline(false);
  await press(dialog, 'Continue with Acme ID');
  await page.getByLabel('User').fill('admin');
  await press(page, 'Log in');
  await expect(page.getByRole('heading', { name: 'Link your account' })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('finished already');
  await sweep(page, 'a refused sign-in');
  await press(page, 'Try again');
  await page.getByLabel('Password').fill(signedIn.password);
  await press(page, 'Link and sign in');
  await page.getByLabel('Code').fill(recoveryCodes[0]);
  await sweep(page, 'linking an account');
  await press(page, 'Link and sign in');
  await expect(page).toHaveURL(/\/settings\/keys$/);

  await page.goto('/settings/sso');
  await press(page, 'Require single sign-on');
  await press(dialog, 'Require');
  await expect(dialog).toBeHidden();
  const guest = await browser.newPage();
  await guest.goto((await signedIn.api('POST', '/api/invites', { email: provider.people.guest.email })).link);
  await expect(guest.getByRole('button', { name: 'Continue with Acme ID' })).toBeVisible();
  await expect(guest.getByLabel('Password')).toBeHidden();
  await press(guest, 'Continue with Acme ID');
  await guest.getByLabel('User').fill('guest');
  await press(guest, 'Log in');
  await expect(guest).toHaveURL(/\/flows$/);
  await guest.close();

  provider.close();
  await press(page, 'Test settings');
  await expect(page.getByRole('alert')).toContainText(`${provider.settings.issuer} could not be used`);
});
