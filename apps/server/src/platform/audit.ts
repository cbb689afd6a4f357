import { type AuditEvent, SERVER_TOPICS, type Store, type WorkspaceData } from '@bridle/store';
import type { Scope } from './http/handler.ts';

/** A part of an entry's detail. One that is empty is left out. */
type Detail = string | false | null | undefined;

/** What an action works with while its transaction is open. */
export interface Transaction {
  store: Store;
  data: WorkspaceData;
  /** Adds an entry to the audit log. Name each thing that it records, so that no secret has a way in. */
  audit(action: AuditEvent['action'], target: string, ...details: Detail[]): void;
}

/**
 * Stores an action with its audit entries, or neither. All other writers wait for `work`, so it does nothing slow, and
 * reaches the database only through what it is handed. The entries belong to `workspace`, by default the principal's.
 */
export function audited<Result>(
  { services, principal }: Pick<Scope, 'services' | 'principal'>,
  work: (transaction: Transaction) => Promise<Result>,
  workspace?: string,
): Promise<Result> {
  return services.store.transaction(async (store) => {
    const events: AuditEvent[] = [];
    const result = await work({
      store,
      data: store.of(principal.workspace, principal.user),
      audit: (action, target, ...details) =>
        events.push({ action, target, detail: details.filter(Boolean).join('; ') }),
    });
    for (const event of events) {
      const own = SERVER_TOPICS.some((topic) => event.action.startsWith(`${topic}.`)) ? principal.user?.id : undefined;
      await store.audit.record({ ...principal, workspace: workspace ?? own ?? principal.workspace }, event);
    }
    return result;
  });
}

/** The same for an action that outdates what processes have cached of `workspace`. It holds everywhere once this ends. */
export async function auditedClearingCaches<Result>(
  scope: Pick<Scope, 'services' | 'principal'>,
  work: (transaction: Transaction) => Promise<Result>,
  workspace?: string,
): Promise<Result> {
  const result = await audited(scope, work, workspace);
  await scope.services.caches.clear(workspace ?? scope.principal.workspace);
  return result;
}
