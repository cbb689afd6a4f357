import { BridleError } from '@bridle/flow';
import { routes } from '@bridle/flow/api';
import { type Context, Hono } from 'hono';
import { answerError } from './http/answer-error.ts';
import { type App, mountRoutes } from './http/mount.ts';
import { problemResponse } from './http/problem.ts';
import { mountWebApp } from './http/web-app.ts';
import { mountMonitoring } from './monitoring/routes.ts';
import { withOpenAiErrors } from './openai/errors.ts';
import { accessHandlers } from './routes/access.ts';
import { accountHandlers } from './routes/accounts.ts';
import { apiToolHandlers } from './routes/api-tools.ts';
import { auditHandlers } from './routes/audit.ts';
import { chatHandlers } from './routes/chat.ts';
import { customerHandlers } from './routes/customers.ts';
import { debuggingHandlers } from './routes/debugging.ts';
import { flowHandlers } from './routes/flows.ts';
import { mcpServerHandlers } from './routes/mcp-servers.ts';
import { peopleHandlers } from './routes/people.ts';
import { protocolHandlers } from './routes/protocols.ts';
import { retentionHandlers } from './routes/retention.ts';
import { runHandlers } from './routes/runs.ts';
import { scheduleHandlers } from './routes/schedules.ts';
import { settingsHandlers } from './routes/settings.ts';
import { toolHandlers } from './routes/tools.ts';
import { usageHandlers } from './routes/usage.ts';
import { webhookHandlers } from './routes/webhooks.ts';
import { websiteHandlers } from './routes/website.ts';
import type { Services } from './services/services.ts';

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
  app.use('/v1/*', withOpenAiErrors);
  mountRoutes(app, services, {
    ...runHandlers,
    ...flowHandlers,
    ...webhookHandlers,
    ...protocolHandlers,
    ...debuggingHandlers,
    ...toolHandlers,
    ...apiToolHandlers,
    ...mcpServerHandlers,
    ...customerHandlers,
    ...chatHandlers,
    ...usageHandlers,
    ...settingsHandlers,
    ...retentionHandlers,
    ...accountHandlers,
    ...peopleHandlers,
    ...accessHandlers,
    ...auditHandlers,
    ...scheduleHandlers,
    ...websiteHandlers,
  });
  mountMonitoring(app, services);
  app.get('/api/*', noSuchRoute);
  app.get('/run/*', noSuchRoute);
  app.get('/site/*', noSuchRoute);
  app.get('/hooks/*', noSuchRoute);
  app.all('/v1/*', noSuchRoute);
  app.get('/mcp', noSuchRoute);
  // Clients look here for how to sign in, and would take the app's page for an answer.
  app.get('/.well-known/*', noSuchRoute);
  mountWebApp(app, services.site, webRoot);
  app.notFound(noSuchRoute);
  app.onError((error) => answerError(services, error));
  return app;
}
