import { BridleError, type FlowFile, lastingId, triggersOfKind } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

/** Refuses a version that would drop the signature of a webhook which has a secret. */
export async function assertStillSigned(data: WorkspaceData, flowId: string, file: FlowFile): Promise<void> {
  const unsigned = triggersOfKind(file, 'webhook').filter(({ enabled, signature }) => enabled && signature === 'none');
  for (const { triggerId, secret } of unsigned.length > 0 ? await data.webhooks.list(flowId) : []) {
    const webhook = unsigned.find((each) => lastingId(each) === triggerId);
    if (secret === undefined || !webhook) continue;
    throw new BridleError(
      'invalid_flow',
      `The webhook "${webhook.id}" has a signing secret, and this version would take unsigned posts. Set its signature, or first remove the secret in the Endpoint tab.`,
    );
  }
}
