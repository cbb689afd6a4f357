import type { TestResult } from '@bridle/api';
import { type FlowBundle, variablesUsedBy } from '@bridle/flow';
import { unbundle } from '../features/flow-files/bundled-dependencies.ts';
import { runTests } from '../features/test-cases/run-tests.ts';
import { prepareFile } from './prepare-file.ts';
import { openScratchServices } from './scratch-services.ts';

type BundleTest = (bundle: FlowBundle) => Promise<TestResult[]>;

/** Lends a way to replay exports' test cases with no server, no secret and no network, in a data folder of its own. */
export async function testBundles<Result>(work: (test: BundleTest) => Promise<Result>): Promise<Result> {
  await using resources = new AsyncDisposableStack();
  const scope = await openScratchServices(resources, {});
  return await work(async (bundle) => {
    const { tests = [] } = bundle;
    // Each case reads the variables that it recorded. These only let the flow compile.
    const variables = Object.assign({}, ...tests.map(({ circumstances }) => circumstances.variables));
    const { flow, dependencies } = unbundle(bundle);
    if (tests.length === 0 && variablesUsedBy(flow, dependencies).length > 0) return [];
    return runTests(scope, await prepareFile(scope, bundle, variables), tests);
  });
}
