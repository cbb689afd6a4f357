import { type Intersection, routeRoots, routes } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type Context, Hono } from 'hono';
import { answerError } from '../platform/http/answer-error.ts';
import { type App, mountRoutes } from '../platform/http/mount.ts';
import { problemResponse } from '../platform/http/problem.ts';
import { mountWebApp } from '../platform/http/web-app.ts';
import { mountMonitoring } from '../platform/monitoring/routes.ts';
import type { Services } from '../platform/services.ts';
import { triggerBehaviours } from '../triggers/registry.ts';
import * as handlers from './handlers.ts';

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
  const all: Intersection<(typeof handlers)[keyof typeof handlers]> = Object.assign({}, ...Object.values(handlers));
  mountRoutes(app, services, all);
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
