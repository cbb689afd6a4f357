import type { FlowFile, JsonObject } from '@bridle/flow';
import { z } from 'zod';

/** The worst first. */
export const severities = ['high', 'medium', 'low'] as const;
export type Severity = (typeof severities)[number];

/** What the scan found, as the API and the command report it. */
export const reportedFinding = z.object({
  category: z.enum([
    'SSRF',
    'SUPPLY_CHAIN_SANDBOX',
    'DATA_EXFILTRATION',
    'PROMPT_INJECTION',
    'EXCESSIVE_AGENCY',
    'SECRET_EXPOSURE',
    'UNBOUNDED_SPEND',
  ]),
  severity: z.enum(severities),
  nodes: z.array(z.string()).describe('The path, ending where the harm is done. Inside a called flow: NODE/INNER.'),
  explanation: z.string(),
  fingerprint: z.string().describe('The same for as long as the finding is.'),
});
export type ReportedFinding = z.output<typeof reportedFinding>;

/** Credentials that a fix takes out of a node, and that must be stored first. */
export interface MovedCredentials {
  /** A name for their secrets. */
  name: string;
  /** Where the node sends them, if its author wrote that out. */
  origin: string | undefined;
  /** A function, so that no printed finding quotes them. */
  values(): string[];
}

/** An edit of one node's config that clears or lowers a finding. */
export interface Fix {
  label: string;
  node: string;
  moves?: MovedCredentials;
  /** `secrets` names where each moved credential was stored. */
  change(config: JsonObject, secrets: readonly string[]): JsonObject;
}

export type Finding = ReportedFinding & { fix?: Fix };

/** The flow with a fix made. */
export function applyFix(flow: FlowFile, { node: id, change }: Fix, secrets: readonly string[] = []): FlowFile {
  return {
    ...flow,
    nodes: flow.nodes.map((node) => (node.id === id ? { ...node, config: change(node.config, secrets) } : node)),
  };
}

/** A finding as plain data. */
export function withoutFix({ fix: _, ...finding }: Finding): ReportedFinding {
  return finding;
}

/** The findings that stop a flow from being published. */
export function blockingFindings<Found extends ReportedFinding>(
  findings: readonly Found[],
  accepted: readonly { fingerprint: string }[],
): Found[] {
  const known = new Set(accepted.map(({ fingerprint }) => fingerprint));
  return findings.filter(({ severity, fingerprint }) => severity === 'high' && !known.has(fingerprint));
}
