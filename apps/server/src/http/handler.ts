import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Account, Parsed, PathParameter, RouteName, routes } from '@bridle/flow/api';
import type { Services } from '../services/services.ts';

/** Who is calling: a signed-in person, or a key. */
export interface Caller {
  account: Account;
  keyId?: string;
  /** Set when the key may run only these flows. */
  flowIds?: ReadonlySet<string>;
  /** Set with `flowIds`: the only API tools that it may call. */
  toolNames?: ReadonlySet<string>;
  keyExpiresAt?: number;
}

/** A request that has been authorised, and whose query and body fit its route. */
export interface RouteRequest<Name extends RouteName> {
  services: Services;
  caller: (typeof routes)[Name] extends { access: 'public' | 'site' } ? undefined : Caller;
  params: Record<PathParameter<Name>, string>;
  query: Parsed<Name, 'query'>;
  body: Parsed<Name, 'body'>;
  incoming: IncomingMessage;
  outgoing: ServerResponse;
}

/** One handler for each of a group of routes, so that a route without one does not compile. */
export type Handlers<Group extends Partial<typeof routes>> = {
  [Name in keyof Group & RouteName]: (
    request: RouteRequest<Name>,
  ) => Parsed<Name, 'response'> extends undefined ? Promise<void> : Promise<Parsed<Name, 'response'> | Response>;
};
