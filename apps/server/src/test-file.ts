import { type FlowBundle, withoutPins } from '@bridle/flow';
import type { TestResult } from '@bridle/flow/api';
import { unbundle } from './bundles/bundled-dependencies.ts';
import { runTests } from './debugging/run-tests.ts';
import { openScratchServices } from './scratch-services.ts';

type BundleTest = (bundle: FlowBundle) => Promise<TestResult[]>;

/** Lends a way to replay exports' test cases with no server, no secret and no network, in a data folder of its own. */
export async function testBundles<Result>(work: (test: BundleTest) => Promise<Result>): Promise<Result> {
  await using resources = new AsyncDisposableStack();
  const { services, account } = await openScratchServices(resources, {});
  return await work(async (bundle) => {
    const { flow, dependencies } = unbundle(bundle);
    const frozen = await services.library.freeze(account.id, withoutPins(flow), dependencies);
    return runTests(services, account.id, frozen, bundle.tests ?? []);
  });
}
