import type { TestResult } from '@bridle/api';
import { type FlowBundle, variablesUsedBy } from '@bridle/flow';
import { FLOW_UPLOADER } from '@bridle/store';
import { unbundle } from '../features/flow-files/bundled-dependencies.ts';
import { createDraft } from '../features/flows/slugs.ts';
import { mergeTests } from '../features/test-cases/merge-tests.ts';
import { runTests } from '../features/test-cases/run-tests.ts';
import type { Scope } from '../platform/http/handler.ts';
import { prepareFile } from './prepare-file.ts';
import { openScratchServices } from './scratch-services.ts';

type BundleTest = (bundle: FlowBundle) => Promise<TestResult[]>;

/** Stores the bytes that an export holds. A draft and its test cases then hold them, as they do on a server. */
async function storeFiles({ services, principal, data }: Scope, bundle: FlowBundle): Promise<void> {
  const held = Object.entries(bundle.files ?? {}).flatMap(([id, { base64 }]) =>
    base64 === undefined ? [] : { id, base64 },
  );
  if (held.length === 0) return;
  for (const { id, base64 } of held) {
    if ((await data.files.find([id])).length === 0)
      await services.files.save(
        { owner: principal.workspace, id, uploader: FLOW_UPLOADER },
        { content: Buffer.from(base64, 'base64') },
      );
  }
  const { flow, dependencies } = unbundle(bundle);
  for (const called of Object.values(dependencies.flows)) await createDraft(data, called);
  await mergeTests(data, (await data.flows.get(await createDraft(data, flow))).id, bundle.tests ?? []);
}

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
    await storeFiles(scope, bundle);
    return runTests(scope, await prepareFile(scope, bundle, variables), tests);
  });
}
