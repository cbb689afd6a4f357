import { type Promoting, type Promotion, refusalOf } from '@bridle/api';
import { BridleError, type Dependencies, describeProblem, isReviewed, originVariableOf } from '@bridle/flow';
import { assertNoCredentials } from '../flow-files/exposed-credentials.ts';
import { reachedBy } from '../flows/live-change.ts';
import { assertSparesApprovers } from '../flows/named-approvers.ts';
import { staleCallers } from '../flows/stale-callers.ts';
import { passTriggers } from '../flows/trigger-gate.ts';
import { newlyBroken } from '../tools/publish-tool.ts';
import { ToolStudio } from '../tools/tool-studio.ts';
import type { Plan } from './plan.ts';

type Blocker = Promotion['blockers'][number];
type Found = Pick<Promotion, 'lacks' | 'conflicts' | 'findings'>;

/** These failures are told as what the target lacks. */
const TOLD_AS_LACKS = /^(secret_missing|secret_origin|unknown_variable)$/;

async function refusalBy(check: () => unknown): Promise<Blocker[]> {
  try {
    await check();
    return [];
  } catch (error) {
    if (error instanceof BridleError) return [{ code: error.code, detail: error.message }];
    throw error;
  }
}

/** Nothing that an export would refuse to hold goes to another workspace. */
function assertNoCredentialsMove({ change, flows }: Plan): void {
  const moved = flows.filter(({ next }) => next);
  const files = Object.fromEntries(moved.map(({ slug, translated }) => [slug, translated]));
  const tools = Object.values(change.tools).map(({ name, version, definition }) => [`${name} v${version}`, definition]);
  const sources = flows.map(({ original }) => original.file);
  assertNoCredentials(
    { format: 1, name: '', nodes: [], edges: [], flows: files, tools: Object.fromEntries(tools) },
    sources,
    'promoted',
  );
}

/** What publishing each flow and tool in the target would be refused for. */
async function faultsOf({ target, change, tools }: Plan, used: Dependencies, { lacks }: Found): Promise<Blocker[]> {
  const faults: Blocker[] = [];
  for (const [slug, file] of Object.entries(used.flows)) {
    for (const problem of await target.services.library.problems(target.id, file, used))
      if (problem.severity === 'error' && !TOLD_AS_LACKS.test(problem.code))
        faults.push({
          code: 'invalid_flow',
          detail: `In ${target.name}, "${slug}" has an error: ${describeProblem(problem)}`,
        });
  }
  for (const next of change.flows) faults.push(...(await refusalBy(() => passTriggers(target, next, change))));
  for (const { name, additions } of tools) {
    for (const { definition, original } of additions) {
      const lacksOrigin = lacks.some((lack) => lack.kind === 'variable' && lack.name === originVariableOf(definition));
      if (!original || !isReviewed(definition) || lacksOrigin) continue;
      for (const { ok, code, title, detail = title } of await new ToolStudio(target, name).checksOf(definition))
        if (!ok && !TOLD_AS_LACKS.test(code))
          faults.push({
            code: 'checks_failed',
            detail: `In ${target.name}, the tool "${name}" fails a check: ${detail}`,
          });
    }
  }
  return faults;
}

/** The target's other live flows that would not fit a tool that they follow, or a flow that they call. */
async function unfitCallers({ target, change, tools, flows, reaches }: Plan): Promise<(Blocker & { slug: string })[]> {
  const isOther = ({ slug }: { slug: string }): boolean => !flows.some((flow) => flow.slug === slug);
  const isFollowed = reaches.tools.values().some((slugs) => slugs.length > 0);
  const reached = isFollowed ? (await reachedBy(target.data, { tools: change.tools })).filter(isOther) : [];
  const files = reached.map(({ slug, file }) => ({ slug, name: file.name, in: 'live' as const, file }));
  const unfit = [];
  for (const { name, additions } of tools) {
    const next = additions.at(-1);
    for (const { slug, problems } of next ? await newlyBroken(target, files, name, next.definition) : []) {
      const detail = `The new "${name}" would break "${slug}" in ${target.name}: ${problems[0]} Promote that flow too, or pin it to the tool’s present version.`;
      unfit.push({ slug, code: 'tool_in_use', detail });
    }
  }
  for (const { slug, uses } of await staleCallers(target.data, change.flows)) {
    const detail = `In ${target.name}, "${slug}" ${uses.join(' and ')}, which the new version lacks. Promoting that flow too may mend it.`;
    unfit.push({ slug, code: 'stale_callers', detail });
  }
  return unfit;
}

async function forbidden({ target, change }: Plan): Promise<Blocker[]> {
  const refusal = refusalOf(target.principal, 'publish');
  if (refusal) return [{ code: 'forbidden', detail: `You may not publish in ${target.name}. ${refusal}` }];
  const changed = async (): Promise<{ slug: string }[]> => [...change.flows, ...(await reachedBy(target.data, change))];
  return refusalBy(() => assertSparesApprovers(target, changed));
}

function decisionsDue({ target }: Plan, { lacks, conflicts, findings }: Found, options: Promoting): Blocker[] {
  const needed = lacks.filter(({ blocks }) => blocks).map(({ detail }) => detail);
  const { acceptFindings, fingerprints, overwrite } = options;
  const finding = findings.find(
    ({ acceptedFor, fingerprint }) =>
      !acceptedFor && (!acceptFindings || fingerprints?.includes(fingerprint) === false),
  );
  return [
    needed.length > 0 && { code: 'target_lacks', detail: `${target.name} lacks ${needed.join('; ')}.` },
    conflicts.length > 0 &&
      !overwrite && {
        code: 'target_changed',
        detail: `${conflicts.map(({ detail }) => detail).join(' ')} To replace that, send overwrite.`,
      },
    finding && {
      code: 'findings',
      detail: `The scan has a high finding in "${finding.flow}": ${finding.explanation} To accept what it finds and go on, send acceptFindings with a reason.`,
    },
  ].flatMap((blocker) => blocker || []);
}

/** Every reason to refuse a promotion but the test cases, which only the promotion itself runs. */
export async function blockersOf(
  plan: Plan,
  used: Dependencies,
  found: Found,
  options: Promoting,
): Promise<Pick<Promotion, 'blockers' | 'callers'>> {
  const unfit = await unfitCallers(plan);
  return {
    callers: await Array.fromAsync(unfit, async ({ slug, detail }) => ({
      slug,
      detail,
      inSource: (await plan.source.data.flows.find(slug))?.live !== undefined,
    })),
    blockers: [
      ...(await forbidden(plan)),
      ...decisionsDue(plan, found, options),
      ...(options.allowCredentials ? [] : await refusalBy(() => assertNoCredentialsMove(plan))),
      ...(await faultsOf(plan, used, found)),
      ...unfit.flatMap(({ code, detail }) => {
        if (code !== 'stale_callers') return { code, detail };
        return options.skipCallers ? [] : { code, detail: `${detail} To go on anyway, send skipCallers.` };
      }),
    ],
  };
}
