import type { capRoutes } from '@bridle/api';
import { listWorkspaceCaps, readWorkspaceCaps } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { grantCredits, setCreditCap, setTokenCap, takeGrantBack } from './change-caps.ts';

export const capHandlers: Handlers<typeof capRoutes> = {
  'GET /api/usage/shared-providers': async ({ data }) => ({ items: await data.tokenCaps.usage(), next: null }),

  'GET /api/admin/workspaces': ({ services, query }) => listWorkspaceCaps(services.store.database, query),

  'GET /api/admin/workspaces/:id': ({ services, params }) => readWorkspaceCaps(services.store.database, params.id),

  async 'PUT /api/admin/workspaces/:id/cap'({ params: { id }, body, ...scope }) {
    await setCreditCap(scope, id, body.credits);
    return readWorkspaceCaps(scope.services.store.database, id);
  },

  'DELETE /api/admin/workspaces/:id/cap': ({ params, ...scope }) => setCreditCap(scope, params.id, null),

  async 'GET /api/admin/workspaces/:id/grants'({ services: { store }, params, query }) {
    const { id } = await readWorkspaceCaps(store.database, params.id);
    return store.of(id).creditCap.grants(query);
  },

  'POST /api/admin/workspaces/:id/grants': ({ params, body, ...scope }) => grantCredits(scope, params.id, body.credits),

  async 'POST /api/accounts/:id/grants'({ params, body, ...scope }) {
    return { balance: (await grantCredits(scope, params.id, body.credits)).balance };
  },

  'POST /api/admin/workspaces/:id/grants/:grant/take-back': ({ params, ...scope }) =>
    takeGrantBack(scope, params.id, params.grant),

  async 'PUT /api/admin/workspaces/:id/token-caps/:provider'({ params: { id, provider }, body, ...scope }) {
    await setTokenCap(scope, id, provider, body);
    return readWorkspaceCaps(scope.services.store.database, id);
  },

  'DELETE /api/admin/workspaces/:id/token-caps/:provider': ({ params: { id, provider }, ...scope }) =>
    setTokenCap(scope, id, provider, null),
};
