import { z } from 'zod';
import type { Route } from './route.ts';

export const exampleShopRoutes = {
  'POST /api/examples/shop': {
    summary: 'Add the example shop’s tools, customers and flow to the workspace',
    permission: 'publish',
    response: z.object({ flow: z.string() }),
    status: 201,
  },
} satisfies Record<string, Route>;
