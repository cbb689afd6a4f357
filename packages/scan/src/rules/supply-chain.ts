import { describeDrift, type FlowNode, kindOf, toolReferenceOf } from '@bridle/flow';
import type { ToolUse } from '../tool-use.ts';
import { allowOnly, powersOf, type Rule, setting, type Verdict } from './rule.ts';

type Fault = Pick<Verdict, 'severity' | 'explanation' | 'fix'>;

function codeFault(id: string, { python, isConfined }: ToolUse): Fault | undefined {
  if (!python) return undefined;
  const fix = isConfined || (python.usesNetwork && python.hosts.length === 0) ? undefined : allowOnly(id, python.hosts);
  const advice = isConfined ? 'Write the code out.' : 'Write the code out, or list the hosts that it may reach.';
  if (python.isObfuscated) {
    const explanation = `The Python of "${id}" hides what it runs, so nobody can review it. ${advice}`;
    return { severity: isConfined ? 'medium' : 'high', explanation, fix };
  }
  if (python.dynamic) {
    const explanation = `The Python of "${id}" uses ${python.dynamic}, so what it runs is not in its source. ${advice}`;
    return { severity: isConfined ? 'low' : 'medium', explanation, fix };
  }
  if (isConfined) return undefined;
  if (python.packages.length > 0) {
    const explanation = `The Python of "${id}" imports ${python.packages.join(', ')}, whose code may reach any public host. List those that it needs.`;
    return { severity: 'medium', explanation, fix };
  }
  if (!python.usesNetwork) return undefined;
  const explanation = `The Python of "${id}" uses the network, and may reach any public host. List those that it needs.`;
  return { severity: python.computesHost ? 'medium' : 'low', explanation, fix };
}

function versionFault(node: FlowNode, use: ToolUse | undefined): Fault | undefined {
  const { id, config } = node;
  const { version, definition } = use?.binding.spec.custom ?? {};
  // An API tool that names no version is pinned on saving, and an export holds no versions.
  const followsUnasked = version && definition && kindOf(definition).followsLatest;
  const follows = config.version === 'latest' || (config.version === undefined && followsUnasked);
  if (!follows || !toolReferenceOf(node) || (use && !definition)) return undefined;
  return {
    severity: use?.bringsPrivate || use?.mayWrite ? 'medium' : 'low',
    explanation: `"${id}" follows its tool’s latest version, so a change to the tool reaches the published flow at once. Pin a version.`,
    fix: version ? setting(`Pin version ${version}`, id, 'version', version) : undefined,
  };
}

/** An unreviewed change is worst where a write goes out with nobody asked, or where no call can succeed. */
function driftFault({ binding: { spec }, mayWrite, alwaysAsks }: ToolUse): Fault | undefined {
  const drift = spec.custom?.drift;
  if (!drift) return undefined;
  const severity = drift.removed || (mayWrite && !alwaysAsks) ? 'high' : 'medium';
  return { severity, explanation: describeDrift(spec.name, drift) };
}

/** SUPPLY_CHAIN_SANDBOX: code that cannot be reviewed, or that can change after it was. */
export const supplyChain: Rule = (node, { trace }) => {
  const use = trace.tools.get(node.id);
  const category = 'SUPPLY_CHAIN_SANDBOX';
  const code = use && codeFault(node.id, use);
  const version = versionFault(node, use);
  const drift = use && driftFault(use);
  return [
    ...(code ? [{ ...code, category, facts: powersOf(node, trace) } as const] : []),
    ...(version ? [{ ...version, category, facts: node.config.tool } as const] : []),
    ...(drift ? [{ ...drift, category, facts: [powersOf(node, trace), use.binding.spec.custom?.drift] } as const] : []),
  ];
};
