import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { mcpHandlers } from './routes.ts';

export const mcpBehaviour = {
  handlers: mcpHandlers,
} satisfies TriggerBehaviour;
