import type { IncomingMessage } from 'node:http';
import { parseForeignJson } from '@bridle/flow';
import { type Route, type RouteName, routes } from '@bridle/flow/api';
import type { HttpBindings } from '@hono/node-server';
import type { Hono } from 'hono';
import type { z } from 'zod';
import { audited } from '../audit/audited.ts';
import { authorise } from '../auth/authorise.ts';
import type { Services } from '../services/services.ts';
import type { Handlers } from './handler.ts';
import { parseRequest } from './parse-request.ts';
import { jsonResponse } from './problem.ts';
import { decodeBody, readBytes } from './read-body.ts';

export type App = Hono<{ Bindings: HttpBindings }>;

async function readJson(incoming: IncomingMessage, schema: z.ZodType): Promise<unknown> {
  const text = decodeBody(await readBytes(incoming), incoming.headers['content-type']);
  return parseRequest(schema, text.trim() === '' ? {} : parseForeignJson(text, 'The body'), 'The body');
}

/** Serves every route of the table. Each is authorised before its body is read, and closed unless it says otherwise. */
export function mountRoutes(app: App, services: Services, handlers: Handlers<typeof routes>): void {
  for (const [name, route] of Object.entries<Route>(routes)) {
    const [method = '', path = ''] = name.split(' ');
    const handler = audited(name as RouteName, handlers[name as RouteName]);
    app.on(method, path, async (context) => {
      const { incoming, outgoing } = context.env;
      const caller = await authorise(services, incoming, route.access ?? 'account');
      const query = route.query && parseRequest(route.query, context.req.query(), 'The query');
      const body = route.body && !route.readsOwnBody ? await readJson(incoming, route.body) : undefined;
      // A body can be held back until after its sender has lost the role.
      if (body && route.access === 'admin') await authorise(services, incoming, 'admin');
      const result = await handler({ services, caller, params: context.req.param(), query, body, incoming, outgoing });
      return result instanceof Response ? result : jsonResponse(result, route.response ? route.status : 204);
    });
  }
}
