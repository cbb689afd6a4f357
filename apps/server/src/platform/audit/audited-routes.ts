import type { Parsed, RouteName } from '@bridle/api';
import type { AuditEvent } from '@bridle/store';
import type { RouteRequest } from '../http/handler.ts';

type Describe<Name extends RouteName> = (
  request: RouteRequest<Name>,
  result: Parsed<Name, 'response'>,
) => AuditEvent | undefined | Promise<AuditEvent>;

/**
 * What the audit log says of a route, once it has succeeded. Each line picks the fields that it records, so that a
 * secret in a body or an answer has no way in. A handler that alone knows what it acted on records that itself.
 */
export const auditedRoutes: { [Name in RouteName]?: Describe<Name> } = {};
