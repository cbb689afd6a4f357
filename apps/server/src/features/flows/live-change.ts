import { type Accepting, type BlockingFinding, personOf } from '@bridle/api';
import {
  BridleError,
  calledFlows,
  type FlowFile,
  type Toolset,
  type ToolVersion,
  toolKey,
  toolReferences,
} from '@bridle/flow';
import { blockingFindings, type ReportedFinding, withoutFix } from '@bridle/scan';
import type { LiveFlow, StoredFlow, WorkspaceData } from '@bridle/store';
import { audited, type Transaction } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { liveFileOf } from '../../platform/library/dependencies.ts';

/** A flow's next live file. `isNew` unless it has been published before. */
export interface NextFile {
  stored: StoredFlow;
  file: FlowFile;
  isNew: boolean;
}

/** What is about to go live. */
export interface LiveChange {
  /** New versions of tools, by the keys that will stand for them. */
  tools?: Toolset;
  flow?: NextFile;
}

/** Opens the transaction that stores a change, with its acceptances and audit entries. */
type Commit = <Result>(work: (transaction: Transaction) => Promise<Result>) => Promise<Result>;

interface Obstacle {
  flowId: string;
  finding: BlockingFinding;
}

/** The other live flows that use what changes, themselves or through the flows that they call. */
export async function reachedBy({ versions }: WorkspaceData, { tools = {}, flow }: LiveChange): Promise<LiveFlow[]> {
  const reached = new Map<string, LiveFlow>();
  for (const name of new Set(Object.values(tools).map(({ name }) => name))) {
    for (const user of await versions.liveNaming('tool', name))
      if (toolReferences(user.file).some((wanted) => Object.hasOwn(tools, toolKey(wanted))))
        reached.set(user.slug, user);
  }
  const slugs = new Set([...reached.keys(), ...(flow ? [flow.stored.slug] : [])]);
  for (const slug of slugs) {
    for (const caller of await versions.liveNaming('flow', slug)) {
      if (slugs.has(caller.slug) || !calledFlows(caller.file).includes(slug)) continue;
      slugs.add(caller.slug);
      reached.set(caller.slug, caller);
    }
  }
  return [...reached.values()].sort((a, b) => a.slug.localeCompare(b.slug));
}

/** Unlike a fingerprint, this outlasts an edit of a tool that leaves the finding as it was. */
const gistOf = ({ severity, nodes, explanation }: ReportedFinding): string =>
  JSON.stringify([severity, nodes, explanation]);

/** The high findings that a change brings to any live flow, and that nobody has accepted. */
async function obstaclesTo({ services: { library }, principal, data }: Scope, change: LiveChange): Promise<Obstacle[]> {
  const owner = principal.workspace;
  const { tools, flow } = change;
  const instead = { tools, flows: flow && { [flow.stored.slug]: flow.file } };
  async function newIn({ id, slug, file }: LiveFlow, before: FlowFile | undefined): Promise<Obstacle[]> {
    const found = blockingFindings(await library.findings(owner, file, instead), await data.acceptances.list(id));
    const had = new Set(before && found.length > 0 ? (await library.findings(owner, before)).map(gistOf) : []);
    return found
      .filter((finding) => !had.has(gistOf(finding)))
      .map((finding) => ({ flowId: id, finding: { ...withoutFix(finding), flow: slug } }));
  }
  // A new version answers for all its findings, whatever the last one had.
  const obstacles = flow
    ? await newIn({ ...flow.stored, file: flow.file }, flow.isNew ? undefined : await liveFileOf(data, flow.stored))
    : [];
  for (const live of await reachedBy(data, change)) obstacles.push(...(await newIn(live, live.file)));
  return obstacles;
}

function refusal(findings: BlockingFinding[], { flow, explanation }: BlockingFinding, own?: string): BridleError {
  const others = new Set(findings.flatMap((finding) => (finding.flow === own ? [] : `"${finding.flow}"`)));
  const reach =
    others.size > 0
      ? `This would change the live ${others.size > 1 ? 'flows' : 'flow'} ${[...others].join(', ')}. `
      : '';
  const count = findings.length === 1 ? 'a high finding' : `${findings.length} high findings, among them`;
  const detail = `${reach}The scan has ${count}${others.size > 0 ? ` in "${flow}"` : ''}: ${explanation} To accept ${findings.length === 1 ? 'it' : 'them'} and go on, send acceptFindings with a reason.`;
  return new BridleError('findings', detail, { data: { findings } });
}

/** Two changes that are harmless apart may not be together, so a workspace's are made one at a time. */
export function withLiveLock<Result>({ services, principal }: Scope, change: () => Promise<Result>): Promise<Result> {
  // Also after a failure, since a commit whose answer was lost may have been made.
  return services.cluster.exclusively(`live/${principal.workspace}`, () =>
    change().finally(() => services.caches.clear(principal.workspace)),
  );
}

/**
 * The one way to change what live flows do. It scans each flow that the change reaches, and refuses for a new high
 * finding that is not accepted. Otherwise `make` does its own checks, while nothing else can go live, and commits.
 */
export function changeLive<Result>(
  scope: Scope,
  change: LiveChange,
  { acceptFindings: reason = '', fingerprints }: Accepting,
  make: (commit: Commit) => Promise<Result>,
): Promise<Result> {
  return withLiveLock(scope, async () => {
    const obstacles = await obstaclesTo(scope, change);
    const findings = obstacles.map(({ finding }) => finding);
    const refused = findings.find(({ fingerprint }) => !reason || fingerprints?.includes(fingerprint) === false);
    if (refused) throw refusal(findings, refused, change.flow?.stored.slug);
    return make((work) =>
      audited(scope, async (transaction) => {
        for (const { flowId, finding } of obstacles) {
          const { flow, ...accepted } = finding;
          await transaction.data.acceptances.add(flowId, accepted, reason, personOf(scope.principal).email);
          transaction.audit('scan.accepted', flow, `${finding.category} at ${finding.nodes.at(-1)}: ${reason}`);
        }
        return work(transaction);
      }),
    );
  });
}

/** Tools that are not stored yet, by the keys that will stand for them. */
export function toolsetOf(tools: readonly ToolVersion[]): Toolset {
  const keysOf = ({ name, version }: ToolVersion): string[] =>
    (['latest', version ?? 'latest'] as const).map((wanted) => toolKey({ name, version: wanted }));
  return Object.fromEntries(tools.flatMap((tool) => keysOf(tool).map((key) => [key, tool])));
}
