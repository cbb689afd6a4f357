import { routeRoots, routes } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type Context, Hono } from 'hono';
import { peopleHandlers } from '../features/accounts/people-routes.ts';
import { accountHandlers } from '../features/accounts/routes.ts';
import { alertHandlers } from '../features/alerts/routes.ts';
import { auditHandlers } from '../features/audit/routes.ts';
import { chatHandlers } from '../features/chat/routes.ts';
import { customerHandlers } from '../features/customers/routes.ts';
import { exampleShopHandlers } from '../features/example-shop/routes.ts';
import { flowFileHandlers } from '../features/flow-files/routes.ts';
import { flowHandlers } from '../features/flows/routes.ts';
import { accessHandlers } from '../features/keys/routes.ts';
import { mailHandlers } from '../features/mail/routes.ts';
import { providerHandlers } from '../features/providers/routes.ts';
import { rerunHandlers } from '../features/reruns/routes.ts';
import { retentionHandlers } from '../features/retention/routes.ts';
import { runHandlers } from '../features/runs/routes.ts';
import { secretHandlers } from '../features/secrets/routes.ts';
import { testCaseHandlers } from '../features/test-cases/routes.ts';
import { mcpServerHandlers } from '../features/tools/kinds/mcp/routes.ts';
import { toolHandlers } from '../features/tools/routes.ts';
import { apiToolHandlers } from '../features/tools/studio-routes.ts';
import { usageHandlers } from '../features/usage/routes.ts';
import { answerError } from '../platform/http/answer-error.ts';
import { type App, mountRoutes } from '../platform/http/mount.ts';
import { problemResponse } from '../platform/http/problem.ts';
import { mountWebApp } from '../platform/http/web-app.ts';
import { mountMonitoring } from '../platform/monitoring/routes.ts';
import type { Services } from '../platform/services.ts';
import { triggerBehaviours, triggerHandlers } from '../triggers/registry.ts';

function noSuchRoute({ req: { method, path } }: Context): Response {
  const allow = Object.keys(routes)
    .map((name) => name.split(' '))
    .filter(([, pattern = '']) => new RegExp(`^${pattern.replace(/:\w+/g, '[^/]+')}$`).test(path))
    .map(([allowed]) => allowed)
    .join(', ');
  if (allow)
    return problemResponse(405, { code: 'method_not_allowed', detail: `Use ${allow}, not ${method}.` }, { allow });
  throw new BridleError('not_found', `There is no route ${method} ${path}. /api/openapi.json lists them all.`);
}

export function createApp(services: Services, webRoot: string | undefined): App {
  const app: App = new Hono();
  const wrapped = triggerBehaviours.flatMap(({ middleware = {} }) => Object.entries(middleware));
  for (const [path, middleware] of wrapped) app.use(path, middleware);
  mountRoutes(app, services, {
    ...runHandlers,
    ...flowHandlers,
    ...rerunHandlers,
    ...testCaseHandlers,
    ...flowFileHandlers,
    ...toolHandlers,
    ...apiToolHandlers,
    ...exampleShopHandlers,
    ...mcpServerHandlers,
    ...customerHandlers,
    ...chatHandlers,
    ...usageHandlers,
    ...providerHandlers,
    ...secretHandlers,
    ...mailHandlers,
    ...retentionHandlers,
    ...accountHandlers,
    ...peopleHandlers,
    ...accessHandlers,
    ...auditHandlers,
    ...alertHandlers,
    ...triggerHandlers,
  });
  mountMonitoring(app, services);
  for (const root of routeRoots()) app.get(`/${root}/*`, noSuchRoute);
  for (const [path] of wrapped) app.all(path, noSuchRoute);
  // Clients look here for how to sign in, and would take the app's page for an answer.
  app.get('/.well-known/*', noSuchRoute);
  mountWebApp(app, services.site, webRoot);
  app.notFound(noSuchRoute);
  app.onError((error) => answerError(services, error));
  return app;
}
