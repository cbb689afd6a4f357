import { Command } from 'commander';
import { dataOption, installationOf } from '../options.ts';

async function allowPasswords({ data }: { data: string }): Promise<void> {
  const admin = await import('@bridle/server/sign-in');
  const wasRequired = await admin.allowPasswords(installationOf(data));
  const state = wasRequired ? 'Single sign-on is no longer required.' : 'Single sign-on was not required.';
  console.log(`${state} To give an account a password, run "bridle user reset EMAIL".`);
}

export const ssoCommand = new Command('sso')
  .description('get back in when single sign-on fails')
  .addCommand(
    new Command('allow-passwords')
      .description('stop requiring single sign-on, also while the server runs')
      .addOption(dataOption())
      .action(allowPasswords),
  );
