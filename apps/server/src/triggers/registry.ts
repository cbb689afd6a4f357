import type { Intersection } from '@bridle/api';
import type { TriggerKind } from '@bridle/flow';
import { endpointBehaviour } from './endpoint/index.ts';
import { mcpBehaviour } from './mcp/index.ts';
import { openAiBehaviour } from './openai/index.ts';
import { scheduleBehaviour } from './schedule/index.ts';
import type { TriggerBehaviour } from './trigger-behaviour.ts';
import { webhookBehaviour } from './webhook/index.ts';
import { websiteBehaviour } from './website/index.ts';

/** Every trigger. A kind that a start node can have must be among them. */
const registry = {
  endpoint: endpointBehaviour,
  openai: openAiBehaviour,
  mcp: mcpBehaviour,
  schedule: scheduleBehaviour,
  webhook: webhookBehaviour,
  website: websiteBehaviour,
} satisfies Record<TriggerKind, TriggerBehaviour> & Record<string, TriggerBehaviour>;

export const triggerBehaviours: TriggerBehaviour[] = Object.values(registry);

export const triggerHandlers: Intersection<(typeof registry)[keyof typeof registry]['handlers']> = Object.assign(
  {},
  ...triggerBehaviours.map(({ handlers }) => handlers),
);
