import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { flowBundle, parseForeignJson, withoutPins } from '@bridle/flow';
import type { TestResult } from '@bridle/flow/api';
import { createAccount } from '@bridle/store';
import { unbundle } from './bundles/bundled-dependencies.ts';
import { runTests } from './debugging/run-tests.ts';
import { parseRequest } from './http/parse-request.ts';
import { openServices } from './services/open-services.ts';

/** Replays an exported flow's test cases with no server, no secret and no network, in a data folder of its own. */
export async function testFile(text: string, name: string): Promise<TestResult[]> {
  const bundle = parseRequest(flowBundle, parseForeignJson(text, name), name);
  await using resources = new AsyncDisposableStack();
  const folder = resources.adopt(await mkdtemp(join(tmpdir(), 'bridle-test-')), (made) =>
    rm(made, { recursive: true }),
  );
  const services = await openServices(resources, folder, {}, (error) => console.error(error));
  resources.defer(() => services.engine.close(0));
  const { id: owner } = await createAccount(services.store.database, {
    email: 'test@example.com',
    passwordHash: '',
    admin: false,
    credits: 0,
  });
  const { flow, dependencies } = unbundle(bundle);
  return await runTests(
    services,
    owner,
    await services.library.freeze(owner, withoutPins(flow), dependencies),
    bundle.tests ?? [],
  );
}
