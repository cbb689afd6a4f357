import { text } from 'node:stream/consumers';
import { BridleError } from '@bridle/flow';
import { Command } from 'commander';
import { dataOption, wholeNumber } from '../options.ts';

interface AddOptions {
  admin?: boolean;
  credits?: number;
  passwordStdin?: boolean;
  data: string;
}

async function promptForPassword(): Promise<string> {
  if (!process.stdin.isTTY)
    throw new BridleError('no_terminal', 'There is no terminal to ask on. Use --password-stdin.');
  const { password } = await import('@clack/prompts');
  const first = await password({ message: 'Password' });
  const second = typeof first === 'string' ? await password({ message: 'Once more' }) : first;
  if (typeof second !== 'string') throw new BridleError('cancelled', 'No account was added.');
  if (first !== second) throw new BridleError('mismatch', 'The two passwords differ. No account was added.');
  return second;
}

async function add(email: string, { admin = false, credits, passwordStdin, data }: AddOptions): Promise<void> {
  const password = passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : await promptForPassword();
  const { addUser } = await import('@bridle/server/admin');
  const account = await addUser(data, { email, password, admin, credits: credits ?? null });
  console.log(`Added ${account.email}${admin ? ' as an admin' : ''}.`);
}

export const userCommand = new Command('user')
  .description('manage accounts')
  .addCommand(
    new Command('add')
      .description('add an account')
      .argument('<email>')
      .option('--admin', 'may set the mail server, and use model providers on private addresses')
      .option('--credits <n>', 'a balance to spend; no cap without it', wholeNumber(Number.MAX_SAFE_INTEGER))
      .option('--password-stdin', 'read the password from standard input instead of asking')
      .addOption(dataOption())
      .action(add),
  );
