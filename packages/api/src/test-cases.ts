import { expectation, listOf, testCase } from '@bridle/flow';
import { z } from 'zod';
import { seenDraft } from './flows.ts';
import { type Route, timestamp } from './route.ts';

export const storedTestCase = testCase
  .omit({ recording: true })
  .extend({ id: z.string(), run: z.string(), createdAt: timestamp });
export type StoredTestCase = z.output<typeof storedTestCase>;

export const testResult = z.object({
  name: z.string(),
  id: z.string().optional(),
  run: z.string().describe('The replay.'),
  passed: z.boolean(),
  differences: z.array(z.string()),
});
export type TestResult = z.output<typeof testResult>;

export const testCaseRoutes = {
  'GET /api/flows/:slug/tests': {
    summary: 'List a flow’s test cases',
    permission: 'read',
    response: listOf(storedTestCase),
  },
  'POST /api/flows/:slug/tests': {
    summary: 'Keep a run as a test case, which expects the same output and calls',
    permission: 'edit',
    body: z.strictObject({ run: z.string(), name: testCase.shape.name }),
    response: storedTestCase,
    status: 201,
  },
  'PATCH /api/flows/:slug/tests/:test': {
    summary: 'Rename a test case, or change what it expects',
    permission: 'edit',
    body: z.strictObject({ name: testCase.shape.name, expect: expectation }).partial(),
    response: storedTestCase,
  },
  'DELETE /api/flows/:slug/tests/:test': { summary: 'Delete a test case', permission: 'edit' },
  'POST /api/flows/:slug/test-results': {
    summary: 'Replay every test case on the draft',
    permission: 'run',
    body: seenDraft,
    response: listOf(testResult),
  },
} satisfies Record<string, Route>;
