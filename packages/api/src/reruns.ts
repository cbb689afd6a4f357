import { dependencies } from '@bridle/flow';
import { z } from 'zod';
import { seenDraft } from './flows.ts';
import type { Route } from './route.ts';
import { run } from './runs.ts';

export const rerunRoutes = {
  'GET /api/runs/:id/dependencies': {
    summary: 'Read the tools and sub-flows that a run ran with',
    permission: 'read',
    response: dependencies,
  },
  'POST /api/runs/:id/retry': {
    summary: 'Start a run that takes over a failed or cancelled one’s finished steps at no charge, and makes the rest',
    permission: 'run',
    response: run,
    status: 202,
  },
  'POST /api/runs/:id/replay': {
    summary: 'Run the flow’s draft on this run’s input and recorded answers. No tool call is sent or charged.',
    permission: 'run',
    body: z.strictObject({
      liveModel: z.boolean().default(false).describe('Ask the real model where the recording has no answer.'),
      ...seenDraft.shape,
    }),
    response: run,
    status: 202,
  },
} satisfies Record<string, Route>;
