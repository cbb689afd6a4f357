import { BridleError, type FlowFile, type TestCase, withoutPins } from '@bridle/flow';
import { blockingFindings, withoutFix } from '@bridle/scan';
import type { WorkspaceData } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { dependenciesOf } from '../../platform/library/dependencies.ts';
import { reachedBy } from '../flows/live-change.ts';
import { runTests } from '../test-cases/run-tests.ts';
import { newTools, type ToolPlace } from './place-tools.ts';

/** The published flows that each tool which is to change will reach, by the tool's name. */
export async function liveFollowers(data: WorkspaceData, places: readonly ToolPlace[]): Promise<Map<string, string[]>> {
  const followers = new Map<string, string[]>();
  for (const place of places.filter(({ outcome }) => outcome === 'updated')) {
    const reached = await reachedBy(data, { tools: newTools([place]) });
    followers.set(
      place.name,
      reached.map(({ slug }) => slug),
    );
  }
  return followers;
}

/**
 * A Python tool has no draft, so its new version reaches the published flows that follow it at once. The imported flow
 * must therefore pass the scan and its test cases with that version before anything is stored.
 */
export async function passGatesEarly(
  scope: Scope,
  flow: { id: string; draft: FlowFile; tests: readonly TestCase[] },
  places: readonly ToolPlace[],
  { acceptFindings, skipTests }: { acceptFindings?: string; skipTests?: boolean },
): Promise<void> {
  const { services, principal, data } = scope;
  const owner = principal.workspace;
  const instead = { tools: newTools(places) };
  const draft = withoutPins(flow.draft);
  const refuse = (code: string, why: string): never => {
    throw new BridleError(code, `Nothing was imported, since a changed Python tool would go live at once, and ${why}`);
  };
  if (!acceptFindings) {
    const found = (await services.library.findings(owner, draft, instead)).map(withoutFix);
    const [finding] = blockingFindings(found, await data.acceptances.list(flow.id));
    if (finding)
      refuse(
        'findings',
        `the scan has a high finding: ${finding.explanation} To accept it and go on, send acceptFindings with a reason.`,
      );
  }
  const names = new Set(flow.tests.map(({ name }) => name));
  const tests = [...(await data.testCases.list(flow.id)).filter(({ name }) => !names.has(name)), ...flow.tests];
  if (skipTests || tests.length === 0) return;
  const frozen = await services.library.freeze(owner, draft, await dependenciesOf(data, draft, instead));
  const failed = (await runTests(scope, { ...frozen, flowId: flow.id }, tests)).find((run) => !run.passed);
  if (failed)
    refuse('tests_failed', `the test case "${failed.name}" failed: ${failed.differences[0]} To go on, send skipTests.`);
}
