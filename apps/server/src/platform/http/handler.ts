import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Parsed, PathParameter, Principal, RouteName, routes } from '@bridle/api';
import type { WorkspaceData } from '@bridle/store';
import type { Services } from '../services.ts';

/** What a request acts with. Use cases take it, so that routes and commands can both call them. */
export interface Scope {
  services: Services;
  principal: Principal;
  /** That of the principal's workspace. */
  data: WorkspaceData;
}

export function scopeOf(services: Services, principal: Principal): Scope {
  return { services, principal, data: services.store.of(principal.workspace, principal.user) };
}

/** A request and its response, whoever sent it. */
export interface Exchange {
  services: Services;
  incoming: IncomingMessage;
  outgoing: ServerResponse;
}

type IfKnown<Name extends RouteName, Part> = (typeof routes)[Name] extends { permission: 'public' | 'site' }
  ? undefined
  : Part;

/** A request that has been authorised, and whose query and body fit its route. */
export interface RouteRequest<Name extends RouteName> extends Exchange {
  principal: IfKnown<Name, Principal>;
  data: IfKnown<Name, WorkspaceData>;
  params: Record<PathParameter<Name>, string>;
  query: Parsed<Name, 'query'>;
  body: Parsed<Name, 'body'>;
}

/** One handler for each of a group of routes, so that a route without one does not compile. */
export type Handlers<Group extends Partial<typeof routes>> = {
  [Name in keyof Group & RouteName]: (
    request: RouteRequest<Name>,
  ) => Parsed<Name, 'response'> extends undefined ? Promise<void> : Promise<Parsed<Name, 'response'> | Response>;
};
