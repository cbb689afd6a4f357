import type { TriggerBehaviour } from '../trigger-behaviour.ts';
import { withOpenAiErrors } from './errors.ts';
import { openAiHandlers } from './routes.ts';

export const openAiBehaviour = {
  handlers: openAiHandlers,
  middleware: { '/v1/*': withOpenAiErrors },
} satisfies TriggerBehaviour;
