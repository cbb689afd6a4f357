import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import { CommandError } from '../failure.ts';
import { dataOption, installationOf, wholeNumber } from '../options.ts';
import { printJson } from '../output.ts';

interface PasswordOptions {
  passwordStdin?: boolean;
  data: string;
  json?: boolean;
}

interface AddOptions extends PasswordOptions {
  admin?: boolean;
  credits?: number;
}

const FROM_STDIN = 'read the password from standard input instead of asking';

async function promptForPassword(): Promise<string> {
  if (!process.stdin.isTTY)
    throw new CommandError('no_terminal', 'There is no terminal to ask on. Use --password-stdin.');
  const { password } = await import('@clack/prompts');
  const first = await password({ message: 'Password' });
  const second = typeof first === 'string' ? await password({ message: 'Once more' }) : first;
  if (typeof second !== 'string') throw new CommandError('cancelled', 'Nothing was changed.');
  if (first !== second) throw new CommandError('mismatch', 'The two passwords differ. Nothing was changed.');
  return second;
}

async function readPassword(fromStdin: boolean | undefined): Promise<string> {
  return fromStdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : promptForPassword();
}

async function reset(email: string, { passwordStdin, data, json }: PasswordOptions): Promise<void> {
  const { resetPassword } = await import('@bridle/server/admin');
  const account = await resetPassword(installationOf(data), email, await readPassword(passwordStdin));
  if (json) printJson(account);
  else console.log(`${account.email} has a new password, and is signed out everywhere.`);
}

async function resetSecondFactor(email: string, { data }: { data: string }): Promise<void> {
  const admin = await import('@bridle/server/sign-in');
  const hadOne = await admin.resetSecondFactor(installationOf(data), email);
  console.log(
    `${email} ${hadOne ? 'no longer has a second factor, and is signed out everywhere' : 'has no second factor'}.`,
  );
}

async function add(email: string, { admin = false, credits, passwordStdin, data, json }: AddOptions): Promise<void> {
  const password = await readPassword(passwordStdin);
  const { addUser } = await import('@bridle/server/admin');
  const account = await addUser(installationOf(data), { email, password, admin, credits: credits ?? null });
  if (json) printJson(account);
  else console.log(`Added ${account.email}${admin ? ' as an admin' : ''}.`);
}

export const userCommand = new Command('user')
  .description('manage accounts')
  .addCommand(
    new Command('add')
      .description('add an account')
      .argument('<email>')
      .option('--admin', 'may manage people and the mail server, and use model providers on private addresses')
      .option('--credits <n>', 'a balance to spend; no cap without it', wholeNumber(Number.MAX_SAFE_INTEGER))
      .option('--password-stdin', FROM_STDIN)
      .option('--json', 'print the account as JSON')
      .addOption(dataOption())
      .action(add),
  )
  .addCommand(
    new Command('reset')
      .description('set a new password, and end the account’s sessions')
      .argument('<email>')
      .option('--password-stdin', FROM_STDIN)
      .option('--json', 'print the account as JSON')
      .addOption(dataOption())
      .action(reset),
  )
  .addCommand(
    new Command('reset-second-factor')
      .description('turn the account’s second factor off, and end its sessions')
      .argument('<email>')
      .addOption(dataOption())
      .action(resetSecondFactor),
  )
  .addCommand(
    new Command('remove')
      .description('remove an account from a running server (BRIDLE_URL, and an admin’s BRIDLE_API_KEY)')
      .argument('<email>')
      .option('--delete <id...>', 'workspaces that they are the last owner of, to delete')
      .option('--hand-to <email>', 'who becomes the owner of the others')
      .option('--json', 'print the choices as JSON')
      .action(async (email, options) => (await import('../people/removals.ts')).removePerson(email, options)),
  );
