import { type Principal, type Route, type RouteName, routes } from '@bridle/api';
import { LARGE_CHARACTERS, yieldAround } from '@bridle/flow';
import type { HttpBindings } from '@hono/node-server';
import type { Hono } from 'hono';
import { authorise } from '../auth/authorise.ts';
import type { Services } from '../services.ts';
import { decodeBody } from './decode-body.ts';
import type { Handlers } from './handler.ts';
import { parseBody, parseRequest } from './parse-request.ts';
import { jsonResponse } from './problem.ts';
import { withBody } from './read-body.ts';

export type App = Hono<{ Bindings: HttpBindings }>;

/** Serves every route of the table. Each is authorised before its body is read. */
export function mountRoutes(app: App, services: Services, handlers: Handlers<typeof routes>): void {
  for (const [name, route] of Object.entries<Route>(routes)) {
    const [method = '', path = ''] = name.split(' ');
    const handler = handlers[name as RouteName] as (request: object) => Promise<unknown>;
    // A route that changes who may do what is not among these, so it cannot cut its own answer off.
    const mayStayOpen = route.permission === 'run' || route.streams === true;
    app.on(method, route.takesTrailingSlash ? [path, `${path}/`] : [path], async (context) => {
      const { incoming, outgoing } = context.env;
      const params: Record<string, string> = context.req.param();
      const recheck = (): Promise<Principal | undefined> => authorise(services, incoming, route, params.id);
      let principal = route.fromAnywhere ? undefined : await recheck();
      const query = route.query && parseRequest(route.query, context.req.query(), 'The query');
      const answer = async (body?: unknown): Promise<Response> => {
        // A body can be held back until after its sender has lost the role.
        if (body && principal) principal = await recheck();
        const handled = handler({
          services,
          principal,
          data: principal && services.store.of(principal.workspace, principal.user),
          params,
          query,
          body,
          incoming,
          outgoing,
        });
        const result = await (principal && mayStayOpen
          ? services.openRequests.whileAllowed({ principal, outgoing, recheck }, handled)
          : handled);
        return result instanceof Response ? result : jsonResponse(result, route.response ? route.status : 204);
      };
      const { body: schema } = route;
      if (!schema || route.readsOwnBody) return await answer();
      // Strangers share one workspace's room.
      return withBody(incoming, services.load.bodies, principal?.workspace ?? '', async (bytes) =>
        answer(
          await yieldAround(bytes.length >= LARGE_CHARACTERS, () =>
            parseBody(decodeBody(bytes, incoming.headers['content-type']), schema, route.takesFile),
          ),
        ),
      );
    });
  }
}
