import { hasPermission } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';

/** Whoever changes what a flow does could take its approvals out. So where it names approvers, that takes an owner. */
export async function assertSparesApprovers(
  { principal, data }: Scope,
  changed: () => Promise<{ slug: string }[]>,
): Promise<void> {
  if (hasPermission(principal, 'manage')) return;
  const guarded = await data.approvers.flowsWithAny();
  const flow = guarded.size > 0 && (await changed()).find(({ slug }) => guarded.has(slug));
  if (!flow) return;
  const detail = `"${flow.slug}" names its approvers, so only an owner may change what it does live. Ask an owner to do this.`;
  throw new BridleError('forbidden', detail);
}
