import { type accountRoutes, inOwnWorkspace, personOf } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { deriveKey, hasAccounts, Sealer } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { openApiDocument } from '../../platform/http/openapi.ts';
import { defineService } from '../../platform/services.ts';
import { signInWithPassword, startSession } from '../sign-in/password-sign-in.ts';
import { addAccount } from './add-account.ts';
import { countGuess } from './guesses.ts';
import { changePassword, hashNewPassword } from './passwords.ts';
import { assertSetupToken } from './setup-token.ts';

/**
 * Encrypts the unsaved work that an account leaves in a browser which another then uses. Its key is not from the master
 * key, whose rotation cannot reach what browsers hold.
 */
const workSealerOf = defineService(
  ({ installationKeys }) => new Sealer(deriveKey(installationKeys.webhookKey, 'unsaved work').toString('hex')),
);

export const accountHandlers: Handlers<typeof accountRoutes> = {
  'GET /healthz': async () => ({ ok: true }),

  'GET /api/openapi.json': async ({ services, incoming }) => openApiDocument(services.site.originOf(incoming)),

  async 'GET /api/session'({ services, incoming, outgoing }) {
    const account = (await services.sessions.accountOf(incoming, outgoing)) ?? null;
    return { account, needsSetup: !account && !(await hasAccounts(services.store.database)) };
  },

  async 'POST /api/setup'({ services, body: { token, email, password }, incoming, outgoing }) {
    await assertSetupToken({ services, incoming, outgoing }, token);
    const passwordHash = await hashNewPassword(password);
    const account = await services.store.transaction(async ({ database, audit }) => {
      const first = await addAccount(database, { email, passwordHash, admin: true, credits: null, mustBeFirst: true });
      await audit.record(inOwnWorkspace(first), {
        action: 'account.created',
        target: first.email,
        detail: 'The first admin',
      });
      return first;
    });
    return startSession({ services, incoming, outgoing }, account);
  },

  'POST /api/auth/sign-in/email': (request) => signInWithPassword(request, request.body),

  'POST /api/auth/sign-out': ({ services, incoming, outgoing }) => services.sessions.signOut(incoming, outgoing),

  async 'POST /api/auth/change-password'(request) {
    const { currentPassword, newPassword } = request.body;
    const account = personOf(request.principal);
    await countGuess(request, account.email, () => changePassword(request, currentPassword, newPassword));
    await startSession(request, account);
  },

  'POST /api/unsaved-work/seal': async ({ services, body: { account, ...entry } }) => ({
    sealed: workSealerOf(services).seal(JSON.stringify(entry), ['unsaved work', account]),
  }),

  async 'POST /api/unsaved-work/unseal'({ services, principal, body }) {
    try {
      return JSON.parse(workSealerOf(services).open(body.sealed, ['unsaved work', personOf(principal).id]));
    } catch {
      throw new BridleError('invalid_request', 'This was not sealed for your account by this installation.');
    }
  },
};
