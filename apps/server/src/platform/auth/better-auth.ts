import { type Database, deriveKey, isPostgres } from '@bridle/store';
import { type Auth, type BetterAuthOptions, betterAuth } from 'better-auth';
import { APIError, createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { z } from 'zod';

export { isAPIError } from 'better-auth/api';

const startSession = createAuthEndpoint.serverOnly(
  { method: 'POST', body: z.object({ userId: z.string(), sso: z.string().optional() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const user = await internalAdapter.findUserById(call.body.userId);
    if (!user) throw new APIError('UNAUTHORIZED');
    const session = await internalAdapter.createSession(user.id, false, { sso: call.body.sso });
    await setSessionCookie(call, { session, user });
  },
);

const sessionOptions = {
  // It builds no link for us, but insists on an address.
  baseURL: 'http://localhost',
  session: { additionalFields: { sso: { type: 'string', required: false } } },
  plugins: [{ id: 'bridle', endpoints: { startSession } }],
  advanced: { cookiePrefix: 'bridle', useSecureCookies: false },
  telemetry: { enabled: false },
  logger: { disabled: true },
} satisfies BetterAuthOptions;

export type SessionApi = Auth<typeof sessionOptions>['api'];

/** better-auth keeps the sessions. None of its own routes is served: ours call it. */
export function createSessionApi(database: Database, masterKey: string): SessionApi {
  return betterAuth({
    ...sessionOptions,
    database: { db: database, type: isPostgres(database) ? 'postgres' : 'sqlite' },
    secret: deriveKey(masterKey, 'sessions').toString('hex'),
  }).api;
}
