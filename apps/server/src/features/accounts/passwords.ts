import { type Account, newPassword } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type Database, listPeople, replacePassword } from '@bridle/store';
import { parseRequest } from '../../platform/http/parse-request.ts';

export async function hashNewPassword(password: string): Promise<string> {
  const { hashPassword } = await import('better-auth/crypto');
  return hashPassword(parseRequest(newPassword, password, 'The password'));
}

/** Gives an account a new password, and ends its sessions. */
export async function setPassword(database: Database, email: string, password: string): Promise<Account> {
  const person = (await listPeople(database)).find((other) => other.email === email);
  if (!person) throw new BridleError('not_found', `There is no account for ${email}.`);
  if (person.disabled)
    throw new BridleError('account_disabled', `${email} is disabled. Enable it in Settings → People.`);
  const passwordHash = await hashNewPassword(password);
  await database.transaction().execute((transaction) => replacePassword(transaction, person, passwordHash));
  return person;
}
