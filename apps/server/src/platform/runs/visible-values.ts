import { type JsonObject, type RequestContext, type RunOrigin, readPath } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { VaultUses } from '@bridle/tools';

/**
 * The visible fields that a new run's flow reads of its customer. They are recorded with the run, so that its
 * templates read the same after a wait, and in a replay on a server that does not have the customer.
 */
export async function visibleValues(
  { customers }: WorkspaceData,
  { customerFields, exposedFields }: VaultUses,
  id: string,
  { requestContext, origin }: { requestContext?: RequestContext; origin?: RunOrigin },
): Promise<JsonObject | undefined> {
  const recorded = origin?.replay && requestContext?.customerFields;
  // What a replay's tools send must be masked as it was in the recording, or no call would be found there.
  const read = origin?.replay ? exposedFields : customerFields;
  const names = (await customers.visibleFields()).filter((name) => read.includes(name));
  if (names.length === 0) return recorded;
  const fields = { ...(await customers.open(id))?.fields, id };
  const stored = names.flatMap((name) => (Object.hasOwn(fields, name) ? [[name, readPath(fields, [name])]] : []));
  return { ...Object.fromEntries(stored), ...recorded };
}
