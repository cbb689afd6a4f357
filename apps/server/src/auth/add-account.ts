import { type Account, email, newPassword } from '@bridle/flow/api';
import { createAccount, type Database, Flows, type NewAccount, Versions } from '@bridle/store';
import { examples } from '../examples.ts';
import { parseRequest } from '../http/parse-request.ts';

/** Creates an account, with the example flows published in it. */
export async function addAccount(
  database: Database,
  { password, ...details }: Omit<NewAccount, 'passwordHash'> & { password: string },
): Promise<Account> {
  const address = parseRequest(email, details.email, 'The address');
  const { hashPassword } = await import('better-auth/crypto');
  const passwordHash = await hashPassword(parseRequest(newPassword, password, 'The password'));
  const account = await createAccount(database, { ...details, email: address, passwordHash });

  const flows = new Flows(database, account.id);
  for (const [slug, example] of Object.entries(examples).reverse()) {
    await flows.create(slug, example);
    await new Versions(database, account.id).publish(await flows.get(slug), 'As it came with Bridle');
  }
  return account;
}
