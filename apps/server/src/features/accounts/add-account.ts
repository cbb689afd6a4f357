import { type Account, email } from '@bridle/api';
import { createAccount, type Database, Flows, type NewAccount, Versions } from '@bridle/store';
import { parseRequest } from '../../platform/http/parse-request.ts';
import { examples } from './examples.ts';

/** Creates an account, with the example flows published in it. */
export async function addAccount(database: Database, details: NewAccount): Promise<Account> {
  const account = await createAccount(database, {
    ...details,
    email: parseRequest(email, details.email, 'The address'),
  });

  const flows = new Flows(database, account.id);
  for (const [slug, example] of Object.entries(examples).reverse()) {
    await flows.create(slug, example);
    await new Versions(database, account.id).publish(await flows.get(slug), account.email, 'As it came with Bridle');
  }
  return account;
}
