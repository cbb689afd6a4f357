import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { webhookHandlers } from './routes.ts';
import { assertStillSigned } from './still-signed.ts';

export const webhookBehaviour = {
  handlers: webhookHandlers,
  checkPublish: assertStillSigned,
} satisfies TriggerBehaviour;
