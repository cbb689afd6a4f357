import { BridleError, type FlowFile, type TestCase, type Toolset, toolKey, withoutPins } from '@bridle/flow';
import type { Parsed } from '@bridle/flow/api';
import { blockingFindings, withoutFix } from '@bridle/flow/scan';
import { runTests } from '../debugging/run-tests.ts';
import { dependenciesOf } from '../flows/dependencies.ts';
import type { Services } from '../services/services.ts';
import { filesInUse, usesIn } from '../tools/tool-uses.ts';
import type { ToolPlace } from './place-tools.ts';

type Waivers = Parsed<'PUT /api/flow-imports/:slug', 'query'>;

/** The published flows that follow each tool that is to change, by the tool's name. */
export async function liveFollowers(
  { store }: Services,
  owner: string,
  places: readonly ToolPlace[],
): Promise<Map<string, string[]>> {
  const updated = places.filter(({ outcome }) => outcome === 'updated');
  const live = updated.length > 0 ? (await filesInUse(store.of(owner))).filter((use) => use.in === 'live') : [];
  const usesOf = usesIn(live);
  const followersOf = (name: string): string[] =>
    usesOf(name)
      .filter(({ nodes }) => nodes.some(({ version }) => version === 'latest'))
      .map(({ slug }) => slug);
  return new Map(updated.map(({ name }) => [name, followersOf(name).sort()]));
}

/**
 * A Python tool has no draft, so its new version reaches the published flows that follow it at once. The imported flow
 * must therefore pass the scan and its test cases with that version before anything is stored.
 */
export async function passGatesEarly(
  services: Services,
  owner: string,
  flow: { id: string; draft: FlowFile; tests: readonly TestCase[] },
  places: readonly ToolPlace[],
  { acceptFindings, skipTests }: Waivers,
): Promise<void> {
  const data = services.store.of(owner);
  const instead: Toolset = {};
  for (const { name, version, tool: definition } of places.filter(({ isStored }) => !isStored)) {
    for (const wanted of ['latest', version ?? 'latest'] as const)
      instead[toolKey({ name, version: wanted })] = { name, version: version ?? null, definition };
  }
  const draft = withoutPins(flow.draft);
  const refuse = (code: string, why: string): never => {
    throw new BridleError(code, `Nothing was imported, since a changed Python tool would go live at once, and ${why}`);
  };
  if (acceptFindings === 'false') {
    const found = (await services.library.findings(owner, draft, instead)).map(withoutFix);
    const [finding] = blockingFindings(found, await data.acceptances.list(flow.id));
    if (finding)
      refuse('findings', `the scan has a high finding: ${finding.explanation} To go on, send acceptFindings.`);
  }
  if (skipTests === 'true' || flow.tests.length === 0) return;
  const frozen = await services.library.freeze(owner, draft, await dependenciesOf(data, draft, instead));
  const failed = (await runTests(services, owner, { ...frozen, flowId: flow.id }, flow.tests)).find(
    (run) => !run.passed,
  );
  if (failed)
    refuse('tests_failed', `the test case "${failed.name}" failed: ${failed.differences[0]} To go on, send skipTests.`);
}
