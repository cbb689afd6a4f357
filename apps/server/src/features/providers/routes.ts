import type { providerRoutes } from '@bridle/api';
import { BridleError, toBridleError } from '@bridle/flow';
import { notFound } from '@bridle/store';
import { auditedClearingCaches } from '../../platform/audit.ts';
import { assertAdmin } from '../../platform/auth/authorise.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import { assertMayChangeProvider } from '../tools/live-uses.ts';
import { saveProvider } from './save-provider.ts';

const CONNECTION_TEST_MILLISECONDS = 20_000;

export const providerHandlers: Handlers<typeof providerRoutes> = {
  async 'GET /api/providers'({ data }) {
    return { items: await data.providers.list(), next: null };
  },

  'PUT /api/providers/:name': (request) => saveProvider(request, request.params.name, request.body),

  'PUT /api/providers/:name/sharing': ({ params: { name }, body: { shared }, ...scope }) =>
    auditedClearingCaches(scope, async ({ data, audit }) => {
      assertAdmin(scope.principal);
      await data.providers.share(name, shared);
      audit(shared ? 'provider.shared' : 'provider.unshared', name);
    }),

  async 'DELETE /api/providers/:name'({ params: { name }, ...scope }) {
    await assertMayChangeProvider(scope, name);
    await auditedClearingCaches(scope, async ({ data, audit }) => {
      await data.providers.remove(name);
      audit('provider.deleted', name);
    });
  },

  async 'GET /api/providers/:name/models'({ services, principal, params: { name } }) {
    const provider = (await services.providers.provider(principal.workspace, name)) ?? notFound('provider', name);
    const signal = AbortSignal.timeout(CONNECTION_TEST_MILLISECONDS);
    const items = await provider.listModels(signal).catch((error) => {
      const detail = signal.aborted ? `The provider "${name}" did not answer in time.` : toBridleError(error).message;
      throw new BridleError('provider_failed', detail);
    });
    return { items, next: null };
  },
};
