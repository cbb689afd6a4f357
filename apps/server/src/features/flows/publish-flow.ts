import { type Parsed, personOf } from '@bridle/api';
import { assertNoErrors, assertRunnable } from '@bridle/flow';
import type { Transaction } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { withToolsPinned } from '../../platform/library/dependencies.ts';
import { assertPassed, testDraft } from '../test-cases/run-tests.ts';
import { followLiveVersion } from './follow-live-version.ts';
import { changeLive, type NextFile } from './live-change.ts';
import { fileOfVersion } from './reused-names.ts';
import { assertCallersFit } from './stale-callers.ts';
import { passTriggers } from './trigger-gate.ts';

type PublishOptions = Partial<Parsed<'POST /api/flows/:slug/publish', 'body'>>;
type RollbackOptions = Parsed<'POST /api/flows/:slug/rollback', 'body'>;

/** The version that is live, and the triggers that it has switched on or opened wider. */
export interface Published {
  version: number;
  opens: string[];
}

/** Takes a valid file through the checks that stand before a flow's endpoint. `store` gives its version. */
async function goLive(
  scope: Scope,
  next: NextFile,
  options: PublishOptions,
  store: (transaction: Transaction, opens: string[]) => Promise<number>,
): Promise<Published> {
  const { stored, file, isNew } = next;
  const opens = await passTriggers(scope, stored, file);
  const results = isNew && !options.skipTests ? await testDraft(scope, { ...stored, draft: file }) : [];
  const version = await changeLive(scope, { flow: next }, options, async (commit) => {
    assertPassed(results);
    if (!options.skipCallers) await assertCallersFit(scope.data, stored, file);
    return commit(async (transaction) => {
      const live = await store(transaction, opens);
      await followLiveVersion(transaction.data, stored.id, file);
      return live;
    });
  });
  scope.services.jobs.runSoon();
  return { version, opens };
}

/** Freezes a flow's draft as its next version, and makes that live. */
export async function publishFlow(scope: Scope, slug: string, options: PublishOptions): Promise<Published> {
  const { services, principal, data } = scope;
  const stored = await data.flows.get(slug, options);
  assertNoErrors(await services.library.problems(principal.workspace, stored.draft));
  // A draft may have been saved before its API tool had a version.
  const draft = await withToolsPinned(data, stored.draft);
  return goLive(scope, { stored, file: draft, isNew: true }, options, async ({ data, audit }, opens) => {
    if (draft !== stored.draft) await data.flows.save(slug, draft, { flowId: stored.id, revision: stored.revision });
    const version = await data.versions.publish({ ...stored, draft }, personOf(principal).email, options.note);
    audit('flow.published', slug, `Version ${version}`, options.skipTests && 'tests skipped', ...opens);
    return version;
  });
}

/** Makes an earlier version live. */
export async function rollBackFlow(scope: Scope, slug: string, options: RollbackOptions): Promise<Published> {
  const { services, principal, data } = scope;
  const stored = await data.flows.get(slug, options);
  // A tool that the version uses may have changed or gone since.
  const file = await fileOfVersion(data, stored, options.version);
  assertRunnable(await services.library.problems(principal.workspace, file));
  return goLive(scope, { stored, file, isNew: false }, options, async ({ data, audit }, opens) => {
    await data.versions.makeLive(stored, options.version);
    audit('flow.rolled_back', slug, `To version ${options.version}`, ...opens);
    return options.version;
  });
}
