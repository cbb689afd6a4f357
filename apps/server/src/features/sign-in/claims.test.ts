import { expect, test } from 'vitest';
import { isInGroup, needsUserInfo, readProfile } from './claims.ts';

const email = 'ann@acme.com';
const google = { iss: 'https://accounts.google.com', email, email_verified: true };
const entra = { iss: 'https://login.microsoftonline.com/7f/v2.0', tid: '7f', email, preferred_username: email };

test.each([
  ['Google Workspace', { ...google, hd: 'acme.com' }, {}],
  ['Google, with the flag as text', { ...google, hd: 'acme.com', email_verified: 'true' }, {}],
  ['Gmail', { ...google, email: 'ann@gmail.com' }, {}],
  ['Entra with xms_edov', { ...entra, xms_edov: true }, {}],
  ['Entra with xms_edov as text', { ...entra, xms_edov: '1' }, {}],
  ['Okta’s thin token', { email: 'Ann@Acme.com' }, { email, email_verified: true }],
  ['claims only in userinfo', {}, { email, email_verified: true }],
])('an address is verified: %s', (_, idToken, userInfo) => {
  expect(readProfile(idToken, userInfo, 'groups')).toEqual({ email: expect.stringMatching(/^ann@/), groups: [] });
});

test.each([
  ['a private Google account', google, {}, /private Google account/],
  ['Entra by default', entra, { email }, /optional claim xms_edov/],
  ['Entra, of a domain that is not the tenant’s', { ...entra, xms_edov: false }, {}, /has not verified/],
  ['no flag', { email }, { email }, /send the claim email_verified/],
  ['"false" as text', { email, email_verified: 'false' }, {}, /has not verified/],
  ['a flag for another address', { email }, { email: 'eve@acme.com', email_verified: true }, /does not say/],
  ['a flag without an address', { email_verified: true }, { email }, /does not say/],
  ['flags that differ', { email, email_verified: true }, { email, email_verified: false }, /has not verified/],
])('an address is in doubt: %s', (_, idToken, userInfo, doubt) => {
  expect(readProfile(idToken, userInfo, 'groups').doubt).toMatch(doubt);
});

test.each([undefined, null, 7, [email], 'ann', 'ann@acme.com@evil.example', '\u212Aim@acme.com'])(
  '%j is no address',
  (given) => expect(readProfile({ email: given, email_verified: true }, {}, 'groups').email).toBeUndefined(),
);

test.each([
  [{ groups: ['a', 1, null] }, {}, 'groups', ['a']],
  [{ groups: 'a' }, {}, 'groups', ['a']],
  [{}, { groups: ['a'] }, 'groups', ['a']],
  [{ realm_access: { roles: ['a'] } }, {}, 'realm_access.roles', ['a']],
  [{ 'https://acme.com/groups': ['a'] }, {}, 'https://acme.com/groups', ['a']],
  [{ realm_access: null }, {}, 'realm_access.roles', []],
  [{ _claim_names: { groups: 'src1' } }, {}, 'groups', null],
  [{ hasgroups: true }, {}, 'groups', null],
  [{ _claim_names: { groups: 'src1' }, roles: ['a'] }, {}, 'roles', ['a']],
])('the groups in %j and %j', (idToken, userInfo, claim, groups) => {
  expect(readProfile(idToken, userInfo, claim).groups).toEqual(groups);
});

test('a rule fits Keycloak’s path, and no group that only has its name', () => {
  const fits = (group) => isInGroup(['/support', '/sales/leads'], group);
  expect(['support', '/support', '/sales/leads', 'leads', '/sales', 'Support'].filter(fits)).toEqual([
    'support',
    '/support',
    '/sales/leads',
  ]);
});

test('userinfo is asked for the groups only if there are rules', () => {
  const asks = (rules) => needsUserInfo(google, { groupsClaim: 'groups', rules });
  expect([asks([]), asks([{}])]).toEqual([false, true]);
});
