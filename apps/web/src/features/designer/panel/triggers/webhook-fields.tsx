import { Webhook } from 'lucide-react';
import type { TriggerKind } from './trigger-kind.ts';

export const webhookKind: TriggerKind = {
  name: 'webhook',
  icon: Webhook,
  initial: () => ({}),
  Fields: () => null,
  settings: [],
};
