import { limits } from '@bridle/flow';
import { z } from 'zod';
import { secondFactorCode } from './accounts.ts';
import { account, role } from './permissions.ts';
import type { Route } from './route.ts';

/** The app's page that the identity provider sends people back to. */
export const SSO_CALLBACK_PATH = '/sign-in/callback';

const text = (longest: number): z.ZodString => z.string().trim().min(1, 'Must not be empty').max(longest);

const domain = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((typed) => typed.replace(/^@/, ''))
  .max(253)
  .regex(/^([a-z\d-]+\.)+[a-z\d-]+$/, 'Must be a whole domain, such as example.com');

const groupRule = z.strictObject({ group: text(300), workspace: z.string().max(100).describe('Its id.'), role });
export type GroupRule = z.output<typeof groupRule>;

const ssoFields = z.strictObject({
  name: text(40).default('single sign-on').describe('For the button, as in "Continue with Okta".'),
  issuer: text(500),
  clientId: text(500),
  scopes: z
    .array(z.string().regex(/^[!#-[\]-~]{1,200}$/, 'A scope is one word'))
    .max(20)
    .default([])
    .describe('Asked for besides openid, email and profile.'),
  domains: z
    .array(domain)
    .max(100)
    .default([])
    .describe('Only their addresses may sign in, and get an account. With none, only who has an account or an invite.'),
  credits: z.int().min(0).nullable().default(null).describe('A new account’s first balance. Null for no cap.'),
  groupsClaim: text(200).default('groups'),
  rules: z.array(groupRule).max(limits.groupRules).default([]),
  required: z.boolean().default(false).describe('Passwords no longer sign anyone in.'),
});
export type SsoFields = z.output<typeof ssoFields>;

const sso = z.object({
  redirectUri: z.string().describe('To be registered with the provider.'),
  settings: ssoFields.nullable(),
  workspaceNames: z.record(z.string(), z.string()).describe('Of the workspaces in the rules, by id.'),
  mayRequire: z.boolean().describe('The caller’s session came from the provider, as it is now set up.'),
});
export type SsoSummary = z.output<typeof sso>;

const ssoSession = z.object({
  account,
  joined: z.string().nullable().describe('The id of a workspace that a group rule has just added them to.'),
});
export type SsoSession = z.output<typeof ssoSession>;

const ssoChallenge = z.object({
  ticket: z.string(),
  email: z.string(),
  needs: z.enum(['password', 'code']).describe('The password links an account that has one. A code may follow it.'),
});
export type SsoChallenge = z.output<typeof ssoChallenge>;

const password = z.string().max(128);
const recoveryCodes = z.object({ recoveryCodes: z.array(z.string()).describe('Shown this once. Each works once.') });

export const ssoRoutes = {
  'GET /api/auth/sso': {
    summary: 'Say whether there is single sign-on, and whether it is required',
    permission: 'public',
    response: z.object({ provider: ssoFields.pick({ name: true, required: true }).nullable() }),
  },
  'POST /api/auth/sso/start': {
    summary: 'Begin a single sign-on in this browser, and give the provider’s page to go to',
    permission: 'public',
    body: z.strictObject({ anotherAccount: z.boolean().default(false).describe('Has the provider ask who it is.') }),
    response: z.object({ url: z.string() }),
  },
  'POST /api/auth/sso/finish': {
    summary: 'Sign in with the query that the provider sent the browser back with, or say what more that takes',
    permission: 'public',
    body: z.strictObject({ query: z.string().max(16_000) }),
    response: z.union([ssoSession, ssoChallenge]),
  },
  'POST /api/auth/sso/confirm': {
    summary: 'Complete a single sign-on with the account’s password or code',
    permission: 'public',
    body: z.strictObject({ ticket: z.string().max(200_000), password: password.optional(), code: secondFactorCode }),
    response: ssoSession,
  },
  'GET /api/sso': { summary: 'Read the settings of single sign-on', permission: 'admin', response: sso },
  'PUT /api/sso': {
    summary: 'Set up single sign-on with an OpenID Connect provider',
    permission: 'admin',
    body: ssoFields.extend({
      clientSecret: text(2000).optional().describe('If left out, it is kept, unless the issuer changes.'),
    }),
    response: sso,
  },
  'DELETE /api/sso': { summary: 'Remove single sign-on', permission: 'admin' },
  'POST /api/sso/test': {
    summary: 'Read the provider’s description, and try the client’s id and secret',
    permission: 'admin',
    response: z.object({ ok: z.boolean(), detail: z.string() }),
  },
} satisfies Record<string, Route>;

export const secondFactorRoutes = {
  'GET /api/auth/factors': {
    summary: 'Say what the caller signs in with',
    permission: 'self',
    response: z.object({ password: z.boolean(), secondFactor: z.boolean(), recoveryCodesLeft: z.int() }),
  },
  'POST /api/auth/second-factor': {
    summary: 'Make a secret for an authenticator app. It holds once a code has confirmed it.',
    permission: 'self',
    body: z.strictObject({ password }),
    response: z.object({ secret: z.string(), uri: z.string().describe('An otpauth:// URI, for a QR code.') }),
  },
  'POST /api/auth/second-factor/confirm': {
    summary: 'Turn the second factor on with a first code, and end the person’s other sessions',
    permission: 'self',
    body: z.strictObject({ code: secondFactorCode.unwrap() }),
    response: recoveryCodes,
  },
  'POST /api/auth/second-factor/recovery-codes': {
    summary: 'Replace the recovery codes',
    permission: 'self',
    body: z.strictObject({ password }),
    response: recoveryCodes,
  },
  'POST /api/auth/second-factor/turn-off': {
    summary: 'Turn the second factor off',
    permission: 'self',
    body: z.strictObject({ password }),
  },
  'DELETE /api/accounts/:id/second-factor': {
    summary: 'Turn another account’s second factor off, and end its sessions',
    permission: 'admin',
  },
} satisfies Record<string, Route>;
