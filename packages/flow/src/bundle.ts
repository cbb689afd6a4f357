import { z } from 'zod';
import { fromLines, withSource } from './exports/long-texts.ts';
import { flowFile } from './flow-file.ts';
import { anyJson, jsonObject } from './json/json.ts';
import { limits } from './limits.ts';
import { responseStatus } from './nodes/respond.ts';
import { earlierTurn } from './run/history.ts';
import { recording } from './run/recording.ts';
import { toolReferences } from './tools/custom-tools.ts';
import { customTool } from './tools/kinds/registry.ts';
import { toolVersion } from './tools/tool-version.ts';
import { variableValues } from './variables/variables.ts';

/** All that a flow uses beside itself, as it stood at one moment. A run keeps its own. */
export const dependencies = z.object({
  tools: z.record(z.string(), toolVersion).describe('By NAME@VERSION or NAME@latest.'),
  flows: z.record(z.string(), flowFile).describe('By slug: those that it calls, and those that they call.'),
  variables: variableValues.optional().describe('The values of those that they all use. Absent if they use none.'),
});
export type Dependencies = z.output<typeof dependencies>;

/** What a test case checks. All but the status is checked only if it is given. */
export const expectation = z.strictObject({
  status: z.enum(['succeeded', 'failed']),
  responds: responseStatus.optional().describe('The HTTP status that the flow answers with.'),
  error: z.string().min(1).max(200).optional().describe('The code of the error that it fails with.'),
  output: anyJson.optional(),
  calls: z
    .array(z.strictObject({ node: z.string(), arguments: jsonObject }))
    .optional()
    .describe('In any order.'),
});
export type Expectation = z.output<typeof expectation>;
export type ExpectedCall = NonNullable<Expectation['calls']>[number];

/** A recorded run, kept to be replayed on the draft. */
export const testCase = z.strictObject({
  name: z.string().min(1).max(200),
  input: anyJson,
  /** The run's `RequestContext`, under its name in format 1. */
  circumstances: z
    .strictObject({
      query: jsonObject,
      headers: jsonObject,
      scheduledAt: z.string(),
      lastSuccessAt: z.string().nullable(),
      history: z.array(earlierTurn),
      customerFields: jsonObject,
      variables: variableValues,
    })
    .partial()
    .default({}),
  customer: z.string().nullable().default(null),
  expect: expectation,
  recording,
});
export type TestCase = z.output<typeof testCase>;

/** An export: a flow file with what it needs to work elsewhere, and no secret. A plain flow file is one too. */
export const flowBundle = flowFile.extend({
  tools: z
    .record(
      z.string(),
      z.preprocess((tool) => withSource(tool, fromLines), customTool),
    )
    .optional(),
  flows: z.record(z.string(), flowFile).optional(),
  variables: z.array(z.string()).optional().describe('The names of those that it needs. Their values stay behind.'),
  packages: z
    .array(
      z.strictObject({
        name: z.string().max(200),
        version: z.string().max(200),
        modules: z.array(z.string()),
        uploaded: z.literal(true).optional(),
      }),
    )
    .max(limits.packages)
    .optional()
    .describe('The Python packages that its tools import. Their wheels stay behind.'),
  files: z
    .record(
      z.string().regex(/^file_[\da-f]{32}$/),
      z.strictObject({ sha256: z.string(), base64: z.base64().optional() }),
    )
    .optional()
    .describe('By id, the digest of each file in its nodes. Bytes are held only where a test case needs them.'),
  tests: z.array(testCase).optional(),
});
export type FlowBundle = z.output<typeof flowBundle>;

/** The names of the custom tools that a bundle's flow and its sub-flows use. */
export function toolsUsedIn(bundle: FlowBundle): Set<string> {
  return new Set([bundle, ...Object.values(bundle.flows ?? {})].flatMap(toolReferences).map(({ name }) => name));
}
