import { z } from 'zod';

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
  /** That place as the node's form labels it. */
  label: z.string().optional(),
  /** An index into the flow's edges. */
  edge: z.int().optional(),
});
export type FlowProblem = z.output<typeof flowProblem>;

/** A problem without its place. */
export type ReadFault = Pick<FlowProblem, 'severity' | 'code' | 'detail'>;

/** A problem in one sentence, with its place. */
export function describeProblem({ node, label, edge, detail }: FlowProblem): string {
  if (edge !== undefined) return `edges[${edge}]: ${detail}`;
  if (node === undefined) return detail;
  return `Node "${node}"${label ? `, ${label}` : ''}: ${detail}`;
}

const typeNames: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
};
const sizeUnits: Record<string, string> = { string: 'character', array: 'item' };

function bound(origin: string, limit: number | bigint, relation: string): string {
  const unit = sizeUnits[origin];
  return unit
    ? `This must have ${relation} ${limit} ${unit}${limit === 1 ? '' : 's'}`
    : `This must be ${relation} ${limit}`;
}

/** In place of zod's own words, such as "Too small: expected number to be >=1". */
function plainWords(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === 'too_small') return bound(issue.origin, issue.minimum, issue.inclusive ? 'at least' : 'more than');
  if (issue.code === 'too_big') return bound(issue.origin, issue.maximum, issue.inclusive ? 'at most' : 'less than');
  if (issue.code === 'invalid_type') return `This must be ${typeNames[issue.expected] ?? 'an object'}`;
  if (issue.code === 'invalid_value')
    return `This must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
  return undefined;
}

/** A zod issue in plain words. Parse with `reportInput`, so that what is missing can be told from what is wrong. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys')
    return `There is no field ${issue.keys.map((key) => `"${key}"`).join(' or ')}.`;
  if (issue.code === 'invalid_key' && issue.issues[0]) return describeIssue(issue.issues[0]);
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'This is required.';
  const isZods = /^(?:Too (?:big|small)|Invalid (?:input|option)):/.test(issue.message);
  return `${(isZods && plainWords(issue)) || issue.message}.`;
}
