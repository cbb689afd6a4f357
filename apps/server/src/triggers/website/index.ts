import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { websiteHandlers } from './routes.ts';

export const websiteBehaviour = {
  handlers: websiteHandlers,
} satisfies TriggerBehaviour;
