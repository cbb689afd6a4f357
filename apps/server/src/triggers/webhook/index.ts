import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { webhookHandlers } from './routes.ts';
import { assertStillSigned } from './still-signed.ts';

export const webhookBehaviour = {
  handlers: webhookHandlers,
  checkPublish: assertStillSigned,
  async followLiveVersion({ webhooks }, flowId, live) {
    // While the flow exists a URL outlasts its webhook, since a rollback brings that back.
    if (!live) await webhooks.removeAll(flowId);
  },
} satisfies TriggerBehaviour;
