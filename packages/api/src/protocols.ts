import { anyJson, limits } from '@bridle/flow';
import { z } from 'zod';
import type { Route } from './route.ts';

/** A list that is too long is refused without the rest being read. */
function boundedList<Item extends z.ZodType>(item: Item, most: number): z.ZodType<z.output<Item>[]> {
  return z.preprocess((list) => (Array.isArray(list) ? list.slice(0, most + 1) : list), z.array(item).max(most));
}

const openAiMessage = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: z
    .union(
      [
        z.string(),
        boundedList(z.unknown().describe('A part of the type text, image_url or file.'), limits.messageParts),
      ],
      `Must be text, or a list of at most ${limits.messageParts} parts`,
    )
    .nullish(),
});
export type OpenAiMessage = z.output<typeof openAiMessage>;

const completionRequest = z.object({
  model: z.string().min(1).max(200).describe('The slug of a published flow.'),
  messages: boundedList(openAiMessage, limits.messages).describe(
    'The last is the user’s, and becomes input.message and input.attachments.',
  ),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1, 'Must be 1: a run has one answer').nullish(),
  tool_choice: z.enum(['none', 'auto'], 'Must be "auto" or "none": a flow calls only its own tools').nullish(),
});

const openAiModel = z.object({ id: z.string(), object: z.literal('model'), created: z.int(), owned_by: z.string() });
export type OpenAiModel = z.output<typeof openAiModel>;

const offer = z.strictObject({ offered: z.boolean() });

const callHeaders = {
  'Bridle-Customer': 'The customer that a run is for.',
  'Bridle-Conversation': 'Which history its agents remember.',
};

export const openAiRoutes = {
  'GET /v1/models': {
    summary: 'List the published flows that this key may run, as OpenAI’s models',
    permission: 'read',
    takesLimitedKey: true,
    response: z.object({ object: z.literal('list'), data: z.array(openAiModel) }),
  },
  'GET /v1/models/:id': {
    summary: 'Read a published flow as a model',
    permission: 'read',
    takesLimitedKey: true,
    response: openAiModel,
  },
  'POST /v1/chat/completions': {
    summary: 'Run a published flow in OpenAI’s protocol, streamed or not. Errors under /v1 have OpenAI’s form.',
    permission: 'run',
    takesLimitedKey: true,
    headers: { ...callHeaders, 'Idempotency-Key': 'For 24 hours, the same key on this flow gives the same run.' },
    body: completionRequest,
    response: anyJson.describe('A chat.completion or, with stream, chat.completion.chunk events.'),
  },
} satisfies Record<string, Route>;

export const mcpRoutes = {
  'POST /mcp': {
    summary: 'MCP over streamable HTTP: published flows and offered API tools, as tools',
    permission: 'run',
    takesLimitedKey: true,
    headers: callHeaders,
    body: anyJson.describe('A JSON-RPC message.'),
    response: anyJson,
  },
  'GET /api/offered-tools': {
    summary: 'List the API tools that are offered at /mcp',
    permission: 'read',
    response: z.object({ tools: z.array(z.string()) }),
  },
  'GET /api/tools/:name/mcp': {
    summary: 'Say whether an API tool is offered at /mcp',
    permission: 'read',
    response: offer,
  },
  'PUT /api/tools/:name/mcp': {
    summary: 'Offer an API tool’s latest version at /mcp to the keys that name it and to full keys, or withdraw it',
    permission: 'publish',
    body: offer,
    response: offer,
  },
} satisfies Record<string, Route>;
