import { type Account, inOwnWorkspace } from '@bridle/api';
import {
  type AuditEvent,
  type Credentials,
  findCredentials,
  findLinkFor,
  type Identity,
  linkIdentity,
  type Store,
  useUpLink,
} from '@bridle/store';
import { acceptInvite } from '../accounts/accept-invite.ts';
import { addAccount } from '../accounts/add-account.ts';
import type { Profile } from './claims.ts';
import { assertEnabled } from './password-sign-in.ts';
import { domainOf, isAllowed, refuse, type SsoSettings } from './sso-settings.ts';

/** Anyone can get an address at these, so allowing one gives nobody an account. */
const PUBLIC_MAIL =
  /^((gmail|googlemail|msn|icloud|me|mac|aol|mail|qq|163|protonmail|zoho|fastmail)\.com|(outlook|hotmail|live|yahoo|gmx|yandex)(\.com?)?\.[a-z]+|proton\.me|web\.de|mail\.ru)$/;

/** Someone whom the provider has signed in. */
export interface Visitor extends Profile {
  identity: Identity;
}

/** The account that a visitor would enter. Without `credentials`, it is yet to be made. */
export interface Match {
  email: string;
  credentials: Credentials | undefined;
  isLinked: boolean;
}

/** Finds a visitor's account by who they are at the provider or, the first time, by a verified address. Or refuses. */
export async function matchAccount({ database }: Store, settings: SsoSettings, visitor: Visitor): Promise<Match> {
  const { identity } = visitor;
  const linked = await findCredentials(database, identity);
  const email =
    linked?.account.email ??
    visitor.email ??
    refuse('The provider gave no mail address for you. An admin can have it send the claim email.');
  if (!linked && visitor.doubt) refuse(visitor.doubt);
  if (!isAllowed(settings, email))
    refuse(`Addresses at ${domainOf(email)} may not sign in here. Use another account, or ask an admin.`);

  const credentials = linked ?? (await findCredentials(database, email));
  if (credentials) assertEnabled(credentials);
  // Entra gives each client other subjects, so only a link through this client speaks against them.
  const other = linked ? undefined : credentials?.linkedAt;
  if (other?.issuer === identity.issuer && other.client_id === identity.client_id)
    refuse(
      `The account of ${email} is linked to someone else at the provider. If it is yours, ask an admin to reset it.`,
    );

  const isWelcome = settings.domains.length > 0 && !PUBLIC_MAIL.test(domainOf(email));
  if (!credentials && !isWelcome && (await findLinkFor(database, email))?.kind !== 'invite')
    refuse(`There is no account for ${email}. Ask an admin for an invite.`);
  // An admin gets in, with their workspaces as they are, so that they can put it right.
  if (visitor.groups === null && settings.rules.length > 0 && !credentials?.account.admin)
    refuse('You are in more groups than the provider sends. An admin can have it send only those assigned to Bridle.');
  return { email, credentials, isLinked: linked !== undefined };
}

/** Makes or links the account, as needed. Needs a transaction. */
export async function enterAccount(
  store: Store,
  settings: SsoSettings,
  { identity }: Visitor,
  { email, credentials, isLinked }: Match,
): Promise<Account> {
  const { database } = store;
  // Whoever holds an open link for this address need not be this person.
  const link = isLinked ? undefined : await findLinkFor(database, email);
  if (link) await useUpLink(database, link);
  const account =
    credentials?.account ??
    (await (link?.kind === 'invite'
      ? acceptInvite(store, link, null)
      : addAccount(database, { email, passwordHash: null, admin: false, credits: settings.credits })));
  await linkIdentity(database, account.id, identity);

  const record = (action: AuditEvent['action'], detail: string): Promise<void> =>
    store.audit.record(inOwnWorkspace(account), { action, target: email, detail });
  if (!credentials) await record('account.created', `By single sign-on; ${link ? 'invited' : 'of an allowed domain'}`);
  if (!isLinked) await record('account.linked', `To ${identity.subject} at ${identity.issuer}`);
  await record('account.signed_in', `Through ${identity.issuer}`);
  return account;
}
