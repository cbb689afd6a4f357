import { z } from 'zod';
import type { RunError } from '../error.ts';
import { anyJson, jsonObject } from '../json/json.ts';
import { runStatuses } from '../run/events.ts';
import { described, listOf, type Route } from './route.ts';

export const toolSummary = z.object({
  name: z.string(),
  kind: z.literal('built-in'),
  title: z.string(),
  description: z.string(),
  parameters: jsonObject,
  credits: z.int(),
  usedBy: z.array(z.object({ slug: z.string(), name: z.string() })).describe('Flows whose draft uses it.'),
});
export type ToolSummary = z.output<typeof toolSummary>;

export const toolRoutes = {
  'GET /api/tools': { summary: 'List tools', response: listOf(toolSummary) },
  'POST /api/tools/:name/test': {
    summary: 'Call a tool once, as a run of its own. The call is real, and is charged.',
    body: z.strictObject({ arguments: jsonObject.default({}) }),
    response: z.object({
      run: z.string(),
      status: z.enum(runStatuses),
      result: anyJson,
      error: described<RunError>('Has code and detail.').nullable(),
      credits: z.int(),
    }),
  },
} satisfies Record<string, Route>;
