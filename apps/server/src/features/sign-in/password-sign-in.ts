import type { Account } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type Credentials, findAccount, findCredentials, type Store } from '@bridle/store';
import type { Exchange } from '../../platform/http/handler.ts';
import type { Services } from '../../platform/services.ts';
import { countGuess, markBrowser } from '../accounts/guesses.ts';
import { isPassword } from '../accounts/passwords.ts';
import { passSecondFactor } from './second-factor.ts';
import { assertPasswordsAllowed, ssoSettings } from './sso-settings.ts';

export function assertEnabled({ disabled }: Credentials): void {
  if (disabled) throw new BridleError('account_disabled', 'This account is disabled. An admin can enable it.');
}

/** Gives a session to someone who has passed every check. */
export async function startSession(exchange: Exchange, account: Account, sso?: string): Promise<Account> {
  await exchange.services.sessions.start(exchange.incoming, exchange.outgoing, account.id, sso);
  markBrowser(exchange, account.email);
  return account;
}

export async function signInWithPassword(
  exchange: Exchange,
  { email, password, code }: { email: string; password: string; code?: string },
): Promise<Account> {
  const { services } = exchange;
  await assertPasswordsAllowed(services.store);
  const { account } = await countGuess(exchange, email, async () => {
    const found = await findCredentials(services.store.database, email);
    if (!(await isPassword(found?.passwordHash, password)) || !found)
      throw new BridleError('wrong_password', 'The address or the password is wrong.');
    assertEnabled(found);
    return found;
  });
  await passSecondFactor(services, account, code);
  return startSession(exchange, account);
}

/** What must hold before an invite or reset link is used up, since it sets a password and gives a session. */
export async function assertMayUseLink(services: Services, email: string, code?: string): Promise<void> {
  await assertPasswordsAllowed(services.store);
  const account = await findAccount(services.store.database, 'email', email);
  if (account) await passSecondFactor(services, account, code);
}

/** Someone who only ever came by the provider gets no password by asking: it would outlast their account there. */
export async function mayAskForPassword(store: Store, email: string): Promise<boolean> {
  const settings = await ssoSettings(store);
  if (!settings) return true;
  const found = await findCredentials(store.database, email);
  return !settings.required && (!found?.linkedAt || found.passwordHash !== null);
}
