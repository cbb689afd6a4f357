import type { TestResult } from '@bridle/api';
import type { FlowBundle } from '@bridle/flow';
import { runTests } from '../features/test-cases/run-tests.ts';
import { prepareFile } from './prepare-file.ts';
import { openScratchServices } from './scratch-services.ts';

type BundleTest = (bundle: FlowBundle) => Promise<TestResult[]>;

/** Lends a way to replay exports' test cases with no server, no secret and no network, in a data folder of its own. */
export async function testBundles<Result>(work: (test: BundleTest) => Promise<Result>): Promise<Result> {
  await using resources = new AsyncDisposableStack();
  const scope = await openScratchServices(resources, {});
  return await work(async (bundle) => runTests(scope, await prepareFile(scope, bundle), bundle.tests ?? []));
}
