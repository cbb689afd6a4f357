import { type Account, newPassword, type Principal, personOf } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type Database, listPeople, passwordHashOf, replacePassword, storePassword } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid, parseRequest } from '../../platform/http/parse-request.ts';
import { assertPasswordsAllowed } from '../sign-in/sso-settings.ts';

const WRONG_PASSWORD = 'The current password is wrong.';
/** A salt and a key, as better-auth writes them. */
const NO_HASH = `${'0'.repeat(32)}:${'0'.repeat(128)}`;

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

/** Without a hash it takes just as long, so that the time says nothing of who has an account. */
export async function isPassword(hash: string | null | undefined, password: string): Promise<boolean> {
  const { verifyPassword } = await import('better-auth/crypto');
  return (await verifyPassword({ hash: hash ?? NO_HASH, password })) && Boolean(hash);
}

/** The person, for what a key may not do in their name. */
export function signedInPerson(principal: Principal): Account {
  if (principal.key) throw new BridleError('unauthorized', 'Sign in to do this.');
  return personOf(principal);
}

/** Gives the hash that it fits. */
export async function checkOwnPassword({ services, principal }: Scope, password: string): Promise<string> {
  const hash = await passwordHashOf(services.store.database, signedInPerson(principal).id);
  if (!hash) invalid('Your account has no password. An admin can give you a link that sets one.');
  return (await isPassword(hash, password)) ? hash : invalid(WRONG_PASSWORD);
}

/** Changes a signed-in person's own password, and ends all their sessions. */
export async function changePassword(scope: Scope, current: string, next: string): Promise<void> {
  const user = signedInPerson(scope.principal);
  await assertPasswordsAllowed(scope.services.store);
  const hash = await checkOwnPassword(scope, current);
  const nextHash = await hashNewPassword(next);
  await audited(scope, async ({ store: { database }, audit }) => {
    // An admin may have reset it meanwhile.
    if ((await passwordHashOf(database, user.id)) !== hash) invalid(WRONG_PASSWORD);
    await storePassword(database, user.id, nextHash);
    audit('account.password_set', user.email);
  });
}
