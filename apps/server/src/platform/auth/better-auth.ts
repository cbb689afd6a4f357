import { type Database, deriveKey, isPostgres } from '@bridle/store';
import { type Auth, type BetterAuthOptions, betterAuth } from 'better-auth';

export { isAPIError } from 'better-auth/api';

/** better-auth keeps passwords and sessions. None of its own routes is served: ours call it. */
export function createAuth(database: Database, masterKey: string): Auth {
  const options: BetterAuthOptions = {
    database: { db: database, type: isPostgres(database) ? 'postgres' : 'sqlite' },
    secret: deriveKey(masterKey, 'sessions').toString('hex'),
    // It builds no link for us, but insists on an address.
    baseURL: 'http://localhost',
    emailAndPassword: { enabled: true, disableSignUp: true },
    advanced: { cookiePrefix: 'bridle', useSecureCookies: false },
    telemetry: { enabled: false },
    logger: { disabled: true },
  };
  return betterAuth(options);
}
