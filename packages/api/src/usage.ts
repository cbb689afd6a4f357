import { budget, listOf } from '@bridle/flow';
import { z } from 'zod';
import { givenTime, type Route, timestamp } from './route.ts';

export const usageDimensions = ['flow', 'node', 'tool', 'key', 'customer'] as const;
export type UsageDimension = (typeof usageDimensions)[number];

const figures = z.object({
  credits: z.int(),
  tokens: z.int(),
  runs: z.int().describe('That ended. Runs are not counted by node or tool.'),
  failures: z.int(),
  meanMs: z.number().nullable().describe('A run’s working time: waits for a person or a long delay are left out.'),
});
export type UsageFigures = z.output<typeof figures>;

const usageQuery = z.object({
  from: givenTime.optional().describe('Rounded down to the hour. By default, the start of the UTC day 29 days ago.'),
  to: givenTime.optional().describe('By default, now.'),
  interval: z.enum(['hour', 'day']).default('day').describe('Counted from `from`.'),
  by: z.enum(usageDimensions).default('flow'),
  flow: z.string().optional(),
  key: z.string().optional().describe('A key’s id.'),
  customer: z.string().optional(),
});
export type UsageQuery = z.output<typeof usageQuery>;

export const usageReport = z.object({
  total: figures,
  series: z.array(figures.extend({ at: timestamp })).describe('Every interval, empty ones too.'),
  groups: z
    .array(figures.extend({ id: z.string().nullable().describe('Null for what had none.'), label: z.string() }))
    .describe('The 100 that spent most.'),
});
export type UsageReport = z.output<typeof usageReport>;

const spend = z.object({ credits: z.int(), tokens: z.int() });

export const storedBudget = z.object({
  scope: z.enum(['key', 'customer']),
  subject: z.string().describe('A key’s id, a customer’s, or * for each customer who has no budget of their own.'),
  budget,
  spent: z.object({ day: spend, month: spend }).nullable().describe('Null for *.'),
});
export type StoredBudget = z.output<typeof storedBudget>;

export const flowBudget = z.object({
  slug: z.string(),
  name: z.string(),
  budget: budget.nullable().describe('The live version’s. Null if the flow is not published.'),
  draft: budget.describe('The draft’s, which holds for tests.'),
  spent: z.object({ day: spend, month: spend }),
});
export type FlowBudget = z.output<typeof flowBudget>;

export const usageRoutes = {
  'GET /api/usage': {
    summary: 'Read credits, tokens, runs, failures and latency over time, and by one dimension',
    permission: 'read',
    query: usageQuery,
    response: usageReport,
  },
  'GET /api/usage.csv': {
    summary: 'Export usage, a row for each interval and group',
    permission: 'read',
    query: usageQuery,
    response: z.string(),
  },
  'GET /api/credits/ledger.csv': {
    summary: 'Export the ledger, the newest charge first',
    permission: 'read',
    query: usageQuery.pick({ from: true, to: true }).describe('All of it, by default.'),
    response: z.string(),
  },
  'GET /api/budgets': {
    summary: 'List the budgets of keys and customers, and of flows if asked',
    permission: 'read',
    query: z.object({ flows: z.enum(['true', 'false']).default('false').describe('Adds `flows` to the answer.') }),
    response: listOf(storedBudget).extend({
      flows: z
        .array(flowBudget)
        .optional()
        .describe('Those whose live version or draft has a budget on its start node.'),
    }),
  },
  'PUT /api/budgets/:scope/:subject': {
    summary: 'Set the budget of a key or a customer. It holds at once, and counts what was spent before.',
    permission: 'manage',
    body: budget,
    response: storedBudget,
  },
  'DELETE /api/budgets/:scope/:subject': { summary: 'Remove a budget', permission: 'manage' },
} satisfies Record<string, Route>;
