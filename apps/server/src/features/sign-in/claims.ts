import { email as address, type SsoFields } from '@bridle/api';
import { domainOf } from './sso-settings.ts';

export type Claims = Record<string, unknown>;

/** What a provider says of a person. */
export interface Profile {
  email: string | undefined;
  /** Why the address cannot be taken for theirs. Undefined if it can. */
  doubt: string | undefined;
  /** Null if the provider left them out for being too many. */
  groups: string[] | null;
}

export const GOOGLE = 'https://accounts.google.com';
const GOOGLES_OWN = ['gmail.com', 'googlemail.com'];

/** Some providers send their booleans as text. */
function isTrue(value: unknown): boolean {
  return value === true || /^(true|1)$/i.test(typeof value === 'string' ? value : '');
}

function emailIn(claims: Claims): string | undefined {
  // Lower-casing would turn some other letters, such as the kelvin sign, into those of someone else's address.
  return /^\p{ASCII}+$/u.test(String(claims.email)) ? address.safeParse(claims.email).data : undefined;
}

/** A claim's name may hold dots, as a URL does, or be a path, as Keycloak's `realm_access.roles` is. */
function claimAt(claims: Claims, name: string): unknown {
  return claims[name] ?? name.split('.').reduce<unknown>((value, key) => (value as Claims | undefined)?.[key], claims);
}

/** Entra sends a pointer to its own API in place of more than 200 groups. */
function hasOverage(idToken: Claims, name: string): boolean {
  return (
    Boolean((idToken._claim_names as Claims | undefined)?.[name]) || (name === 'groups' && isTrue(idToken.hasgroups))
  );
}

/** Entra has no `email_verified`. Its optional `xms_edov` says that the address's domain is proven. */
function verdictIn(claims: Claims): unknown {
  return claims.email_verified ?? claims.xms_edov;
}

function doubtAbout(email: string, idToken: Claims, userInfo: Claims): string | undefined {
  const about = [idToken, userInfo].filter((claims) => emailIn(claims) === email);
  const verdicts = about.map(verdictIn).filter((verdict) => verdict !== undefined);
  if (verdicts.length === 0) {
    const remedy = idToken.tid ? 'add the optional claim xms_edov in Entra' : 'have it send the claim email_verified';
    return `The provider does not say whether ${email} is verified. An admin can ${remedy}.`;
  }
  if (!verdicts.every(isTrue)) return `The provider has not verified ${email}. Verify it there, and try again.`;
  // Anyone who once read mail at a company can have a private Google account of that address. Only a managed one has `hd`.
  if (idToken.iss === GOOGLE && !idToken.hd && !GOOGLES_OWN.includes(domainOf(email)))
    return `${email} is a private Google account. Use one that your organisation manages.`;
  return undefined;
}

/** Whether the ID token lacks something, as Okta's does, that the userinfo endpoint may have. */
export function needsUserInfo(idToken: Claims, { groupsClaim, rules }: SsoFields): boolean {
  const lacksGroups = rules.length > 0 && claimAt(idToken, groupsClaim) === undefined;
  return lacksGroups || !idToken.email || verdictIn(idToken) === undefined;
}

export function readProfile(idToken: Claims, userInfo: Claims, groupsClaim: string): Profile {
  const email = emailIn(idToken) ?? emailIn(userInfo);
  const claimed = claimAt(idToken, groupsClaim) ?? claimAt(userInfo, groupsClaim);
  const groups = [claimed].flat().filter((group) => typeof group === 'string');
  return {
    email,
    doubt: email && doubtAbout(email, idToken, userInfo),
    groups: claimed === undefined && hasOverage(idToken, groupsClaim) ? null : groups,
  };
}

/** Keycloak writes a group as its path. A rule may leave out the first slash, but never a parent. */
export function isInGroup(groups: string[], group: string): boolean {
  return groups.includes(group) || groups.includes(`/${group}`);
}
