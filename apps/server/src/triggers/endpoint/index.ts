import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { endpointHandlers } from './routes.ts';

export const endpointBehaviour = {
  handlers: endpointHandlers,
} satisfies TriggerBehaviour;
