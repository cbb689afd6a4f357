import type { TestResult } from '@bridle/api';
import { type FlowBundle, withoutPins } from '@bridle/flow';
import { runTests } from '../features/debugging/run-tests.ts';
import { unbundle } from '../features/flow-files/bundled-dependencies.ts';
import { openScratchServices } from './scratch-services.ts';

type BundleTest = (bundle: FlowBundle) => Promise<TestResult[]>;

/** Lends a way to replay exports' test cases with no server, no secret and no network, in a data folder of its own. */
export async function testBundles<Result>(work: (test: BundleTest) => Promise<Result>): Promise<Result> {
  await using resources = new AsyncDisposableStack();
  const { services, principal } = await openScratchServices(resources, {});
  return await work(async (bundle) => {
    const { flow, dependencies } = unbundle(bundle);
    const frozen = await services.library.freeze(principal.workspace, withoutPins(flow), dependencies);
    return runTests(services, principal.workspace, frozen, bundle.tests ?? []);
  });
}
