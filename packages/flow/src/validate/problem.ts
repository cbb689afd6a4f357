import { z } from 'zod';
import { formatPath } from '../json/paths.ts';

export const flowProblem = z.object({
  /** An error stops a flow from running. A warning is something to set up, or a part that has no effect. */
  severity: z.enum(['error', 'warning']),
  code: z.string(),
  /** An error that stops a draft from being published, but not a stored version or a flow file from running. */
  stillRuns: z.literal(true).optional(),
  detail: z.string(),
  node: z.string().optional(),
  /** The place inside the node's config. */
  path: z.array(z.union([z.string(), z.number()])).optional(),
  /** An index into the flow's edges. */
  edge: z.int().optional(),
});
export type FlowProblem = z.output<typeof flowProblem>;

/** A problem without its place. */
export type ReadFault = Pick<FlowProblem, 'severity' | 'code' | 'detail'>;

/** A problem in one sentence, with its place. */
export function describeProblem({ node, path = [], edge, detail }: FlowProblem): string {
  if (edge !== undefined) return `edges[${edge}]: ${detail}`;
  if (node === undefined) return detail;
  return `Node "${node}"${path.length ? `, ${formatPath(['config', ...path])}` : ''}: ${detail}`;
}

/** A zod issue in plain words. Parse with `reportInput`, so that what is missing can be told from what is wrong. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys')
    return `There is no field ${issue.keys.map((key) => `"${key}"`).join(' or ')}.`;
  if (issue.code === 'invalid_key' && issue.issues[0]) return describeIssue(issue.issues[0]);
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'This is required.';
  return `${issue.message.replace(/^Invalid input: e/, 'E')}.`;
}
