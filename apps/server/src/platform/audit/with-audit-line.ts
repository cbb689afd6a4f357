import type { Principal } from '@bridle/api';
import { type Account, inOwnWorkspace, type RouteName } from '@bridle/api';
import type { AuditEvent } from '@bridle/store';
import type { Services } from '../services.ts';
import { auditedRoutes } from './audited-routes.ts';
import { recordDeed } from './record-deed.ts';

type AnyHandler = (request: { services: Services; principal?: Principal; [part: string]: unknown }) => Promise<unknown>;
type AnyDescription = (request: object, result: unknown) => Promise<AuditEvent | undefined>;

/** A route's handler, which writes its entry in the audit log before it answers. One that has none is left as it is. */
export function withAuditLine(name: RouteName, typedHandler: (request: never) => unknown): AnyHandler {
  const handler = typedHandler as AnyHandler;
  const describe = auditedRoutes[name] as AnyDescription | undefined;
  if (!describe) return handler;
  return async (request) => {
    const result = await handler(request);
    // A public route that is audited answers with the account that it has signed in.
    const actor = request.principal ?? inOwnWorkspace(result as Account);
    await recordDeed(request.services, actor, () => describe(request, result));
    return result;
  };
}
