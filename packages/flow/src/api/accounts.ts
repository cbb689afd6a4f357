import { z } from 'zod';
import { described, listOf, type Route, timestamp } from './route.ts';

export const account = z.object({ id: z.string(), email: z.string(), admin: z.boolean() });
export type Account = z.output<typeof account>;

export const apiKey = z.object({
  id: z.string(),
  name: z.string(),
  prefix: z.string().describe('Its first characters, to tell it by.'),
  flow: z.string().nullable().describe('The one flow that it may run. Null for a full key.'),
  createdAt: timestamp,
});
export type ApiKey = z.output<typeof apiKey>;

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email('Must be a mail address, such as you@example.com'));
export const newPassword = z.string().min(8, 'A password has at least 8 characters').max(128);

export const accountRoutes = {
  'GET /healthz': { summary: 'Say that the server is up', access: 'public', response: z.object({ ok: z.boolean() }) },
  'GET /api/openapi.json': {
    summary: 'Describe this API',
    access: 'public',
    response: described<object>('An OpenAPI 3.1 document.'),
  },
  'GET /api/session': {
    summary: 'Say who is signed in',
    access: 'public',
    response: z.object({ account: account.nullable(), needsSetup: z.boolean() }),
  },
  'POST /api/setup': {
    summary: 'Create the first account with the one-time link’s token, and sign in',
    access: 'public',
    body: z.strictObject({ token: z.string(), email, password: newPassword }),
    response: account,
    status: 201,
  },
  'POST /api/auth/sign-in/email': {
    summary: 'Sign in, which sets the session cookie',
    access: 'public',
    body: z.strictObject({ email, password: z.string().max(128) }),
    response: account,
  },
  'POST /api/auth/sign-out': { summary: 'End the session', access: 'public' },
  'POST /api/auth/change-password': {
    summary: 'Change the signed-in person’s password, and end their other sessions',
    body: z.strictObject({ currentPassword: z.string().max(128), newPassword }),
  },
  'GET /api/keys': {
    summary: 'List API keys',
    query: z.object({ flow: z.string().optional() }),
    response: listOf(apiKey),
  },
  'POST /api/keys': {
    summary: 'Create an API key, which is shown this once',
    body: z.strictObject({ name: z.string().min(1).max(200), flow: z.string().optional() }),
    response: apiKey.extend({ key: z.string() }),
    status: 201,
  },
  'DELETE /api/keys/:id': { summary: 'Revoke an API key, at once' },
} satisfies Record<string, Route>;
