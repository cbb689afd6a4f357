import type { Intersection } from '@bridle/api';
import type { TriggerKind } from '@bridle/flow';
import { endpointHandlers } from './endpoint/routes.ts';
import { mcpHandlers } from './mcp/routes.ts';
import { openAiBehaviour } from './openai/index.ts';
import { scheduleBehaviour } from './schedule/index.ts';
import type { TriggerBehaviour } from './trigger-behaviour.ts';
import { webhookBehaviour } from './webhook/index.ts';
import { websiteHandlers } from './website/routes.ts';

/** Every trigger. A kind that a start node can have must be among them. */
const registry = {
  endpoint: { handlers: endpointHandlers },
  openai: openAiBehaviour,
  mcp: { handlers: mcpHandlers },
  schedule: scheduleBehaviour,
  webhook: webhookBehaviour,
  website: { handlers: websiteHandlers },
} satisfies Record<TriggerKind, TriggerBehaviour> & Record<string, TriggerBehaviour>;

export const triggerBehaviours: TriggerBehaviour[] = Object.values(registry);

export const triggerHandlers: Intersection<(typeof registry)[keyof typeof registry]['handlers']> = Object.assign(
  {},
  ...triggerBehaviours.map(({ handlers }) => handlers),
);
