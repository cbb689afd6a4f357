import type { TestResult } from '@bridle/api';
import { skippedApprovals } from '@bridle/engine';
import { BridleError, type Dependencies, type TestCase, withoutPins } from '@bridle/flow';
import type { StoredFlow } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { dependenciesOf } from '../../platform/library/dependencies.ts';
import type { Runnable } from '../../platform/library/flow-library.ts';
import type { StartedRun } from '../../platform/runs/run-starter.ts';
import { unmetExpectations } from './expectations.ts';

export function startReplay(
  { services, principal }: Scope,
  flow: Runnable,
  testCase: TestCase,
  liveModel: boolean,
  keyId?: string,
): Promise<StartedRun> {
  const { input, circumstances, customer, recording } = testCase;
  const origin = { basedOn: recording.run, replay: { recording, liveModel } };
  return services.starter.start(flow, {
    owner: principal.workspace,
    trigger: 'replay',
    keyId,
    customer: customer ?? undefined,
    input,
    requestContext: circumstances,
    origin,
  });
}

export async function runTests(
  scope: Scope,
  flow: Runnable,
  cases: readonly (TestCase & { id?: string })[],
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  for (const testCase of cases) {
    const { id: run, endedOrParked } = await startReplay(scope, flow, testCase, false);
    const state = await endedOrParked();
    const unmet = unmetExpectations(testCase.expect, state);
    const differences = unmet.length > 0 ? unmet : skippedApprovals(testCase.recording, state);
    results.push({ name: testCase.name, id: testCase.id, run, passed: differences.length === 0, differences });
  }
  return results;
}

/** Replays a flow's test cases on what would be published: its draft, without pins. */
export async function testDraft(scope: Scope, flow: StoredFlow): Promise<TestResult[]> {
  const cases = await scope.data.testCases.list(flow.id);
  return cases.length > 0 ? runTests(scope, await draftToReplay(scope, flow), cases) : [];
}

/** Refuses to publish if a test case has failed. */
export function assertPassed(results: readonly TestResult[]): void {
  const failed = results.filter(({ passed }) => !passed);
  if (failed.length === 0) return;
  const detail = `${failed.length} of its test cases failed, first "${failed[0]?.name}": ${failed[0]?.differences[0]}`;
  throw new BridleError('tests_failed', `${detail} To publish anyway, send skipTests.`, { data: { tests: failed } });
}

export async function draftToReplay(
  { services, principal, data }: Scope,
  { id, draft }: StoredFlow,
  instead?: Dependencies,
): Promise<Runnable> {
  const dependencies = instead && (await dependenciesOf(data, draft, instead));
  return { ...(await services.library.freeze(principal.workspace, withoutPins(draft), dependencies)), flowId: id };
}
