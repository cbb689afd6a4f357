import { z } from 'zod';
import { account } from './permissions.ts';
import { described, type Route } from './route.ts';

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email('Must be a mail address, such as you@example.com'));
export const newPassword = z.string().min(8, 'A password has at least 8 characters').max(128);
export const secondFactorCode = z
  .string()
  .max(100)
  .optional()
  .describe('From the authenticator app, or a recovery code. An account with a second factor needs it.');

const browserEntry = z.strictObject({ key: z.string(), text: z.string() });
const sealedEntry = z.strictObject({ sealed: z.string() });

export const accountRoutes = {
  'GET /healthz': {
    summary: 'Say that the server is up',
    permission: 'public',
    response: z.object({ ok: z.boolean() }),
  },
  'GET /api/openapi.json': {
    summary: 'Describe this API',
    permission: 'public',
    response: described<object>('An OpenAPI 3.1 document.'),
  },
  'GET /api/session': {
    summary: 'Say who is signed in',
    permission: 'public',
    response: z.object({ account: account.nullable(), needsSetup: z.boolean() }),
  },
  'POST /api/setup': {
    summary: 'Create the first account with the one-time link’s token, and sign in',
    permission: 'public',
    body: z.strictObject({ token: z.string(), email, password: newPassword }),
    response: account,
    status: 201,
  },
  'POST /api/auth/sign-in/email': {
    summary: 'Sign in, which sets the session cookie',
    permission: 'public',
    body: z.strictObject({ email, password: z.string().max(128), code: secondFactorCode }),
    response: account,
  },
  'POST /api/auth/sign-out': { summary: 'End the session', permission: 'public' },
  'POST /api/auth/change-password': {
    summary: 'Change the signed-in person’s password, and end their other sessions',
    permission: 'self',
    body: z.strictObject({ currentPassword: z.string().max(128), newPassword }),
  },
  'POST /api/unsaved-work/seal': {
    summary:
      'Encrypt what another account left unsaved in a browser, so that only it can read that. Nothing is stored.',
    permission: 'self',
    body: browserEntry.extend({ account: z.string() }),
    response: sealedEntry,
  },
  'POST /api/unsaved-work/unseal': {
    summary: 'Decrypt unsaved work that was sealed for this account',
    permission: 'self',
    body: sealedEntry,
    response: browserEntry,
  },
} satisfies Record<string, Route>;
