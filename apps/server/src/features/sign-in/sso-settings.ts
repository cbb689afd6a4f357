import type { SsoFields } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import type { Store } from '@bridle/store';

export const SSO_SETTING = 'sso';

export interface SsoSettings extends SsoFields {
  clientSecret: string;
  /** Changes whenever someone who could sign in before may no longer be able to. A session keeps the one that it came by. */
  revision: string;
}

export function ssoSettings(store: Pick<Store, 'settings'>): Promise<SsoSettings | undefined> {
  return store.settings.get(SSO_SETTING);
}

export async function assertPasswordsAllowed(store: Store): Promise<void> {
  const settings = await ssoSettings(store);
  if (settings?.required)
    throw new BridleError('sso_required', `Passwords are turned off on this server. Sign in with ${settings.name}.`);
}

export function domainOf(email: string): string {
  return email.slice(email.lastIndexOf('@') + 1);
}

export function isAllowed({ domains }: Pick<SsoFields, 'domains'>, email: string): boolean {
  return domains.length === 0 || domains.includes(domainOf(email));
}

/** Why a single sign-on ends without a session, in words for the person at the sign-in page. */
export function refuse(detail: string): never {
  throw new BridleError('sso_refused', detail);
}
