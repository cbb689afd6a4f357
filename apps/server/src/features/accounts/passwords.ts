import { type Account, newPassword, personOf } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type Database, listPeople, passwordHashOf, replacePassword, storePassword } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { parseRequest } from '../../platform/http/parse-request.ts';

export async function hashNewPassword(password: string): Promise<string> {
  const { hashPassword } = await import('better-auth/crypto');
  return hashPassword(parseRequest(newPassword, password, 'The password'));
}

/** Gives an account a new password, and ends its sessions. Needs a transaction. */
export async function setPassword(database: Database, email: string, passwordHash: string): Promise<Account> {
  const person = (await listPeople(database)).find((other) => other.email === email);
  if (!person) throw new BridleError('not_found', `There is no account for ${email}.`);
  if (person.disabled)
    throw new BridleError('account_disabled', `${email} is disabled. Enable it in Settings → People.`);
  await replacePassword(database, person, passwordHash);
  return person;
}

/** Changes a signed-in person's own password, and ends all their sessions. */
export async function changePassword(scope: Scope, current: string, next: string): Promise<void> {
  const user = personOf(scope.principal);
  if (scope.principal.key) throw new BridleError('unauthorized', 'Sign in to do this.');
  const { verifyPassword } = await import('better-auth/crypto');
  const wrong = new BridleError('invalid_request', 'The current password is wrong.');
  const hash = await passwordHashOf(scope.services.store.database, user.id);
  if (!hash || !(await verifyPassword({ hash, password: current }))) throw wrong;
  const nextHash = await hashNewPassword(next);
  await audited(scope, async ({ store: { database }, audit }) => {
    // An admin may have reset it meanwhile.
    if ((await passwordHashOf(database, user.id)) !== hash) throw wrong;
    await storePassword(database, user.id, nextHash);
    audit('account.password_set', user.email);
  });
}
