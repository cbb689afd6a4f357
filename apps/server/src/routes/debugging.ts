import { BridleError, exportText, type FlowFile, stepsForRetry } from '@bridle/flow';
import type { debuggingRoutes, StoredTestCase } from '@bridle/flow/api';
import type { KeptTestCase } from '@bridle/store';
import { RETRY_KEY_STEM } from '@bridle/store';
import { exportFlow } from '../bundles/export-flow.ts';
import { exportedDependencies } from '../bundles/exported-dependencies.ts';
import { assertNoCredentials } from '../bundles/exposed-credentials.ts';
import { importFlow } from '../bundles/import-flow.ts';
import { updateFlow } from '../bundles/update-flow.ts';
import { onceStored } from '../calls/run-response.ts';
import { visibleRun } from '../calls/run-view.ts';
import { asTestCase, endedRun } from '../debugging/ended-run.ts';
import { draftToReplay, startReplay, testDraft } from '../debugging/run-tests.ts';
import { assertNoReusedNames } from '../flows/reused-names.ts';
import type { Handlers } from '../http/handler.ts';
import { jsonHeaders } from '../http/problem.ts';

function toStored({ recording, ...testCase }: KeptTestCase): StoredTestCase {
  return { ...testCase, run: recording.run };
}

export const debuggingHandlers: Handlers<typeof debuggingRoutes> = {
  async 'GET /api/runs/:id/dependencies'({ services, caller, params }) {
    return services.library.dependencies(caller.account.id, await visibleRun(services, caller, params.id));
  },

  async 'POST /api/runs/:id/retry'({ services, caller, params: { id } }) {
    const owner = caller.account.id;
    const { record, state } = await endedRun(services, owner, id);
    const { flow: slug, trigger, version, customer } = record.summary;
    if (state.status === 'succeeded' || trigger === 'replay') {
      throw new BridleError('unusable_run', 'Only a real run that failed or was cancelled can be retried.');
    }
    const data = services.store.of(owner);
    await assertNoReusedNames(
      data,
      await data.definitions.get(record.definitionId),
      record.summary.startedAt,
      'The run',
    );
    // The same version, with its tools as they are now, since mending one is a reason to retry.
    const flowId = (await data.flows.get(slug as string)).id;
    const flow = {
      ...(await services.library.current(owner, record.definitionId)),
      flowId,
      version: version ?? undefined,
    };
    const started = await services.starter.start(flow, {
      owner,
      trigger,
      keyId: caller.keyId,
      customer: customer ?? undefined,
      conversation: record.conversation ?? undefined,
      conversationKey: record.conversationKey ?? undefined,
      input: state.input,
      circumstances: state.circumstances,
      origin: { basedOn: id, focus: state.focus },
      reused: stepsForRetry(state),
      // A second retry would repeat the first one's writes.
      idempotencyKey: RETRY_KEY_STEM + id,
      keyNeverExpires: true,
    });
    if (!started.live) {
      const detail = `This run was retried already, as ${started.id}. If that failed too, retry it.`;
      throw new BridleError('unusable_run', detail, { data: { run: started.id } });
    }
    return onceStored(services, caller, started);
  },

  async 'POST /api/runs/:id/replay'({ services, caller, params, body }) {
    const owner = caller.account.id;
    const ended = await endedRun(services, owner, params.id);
    const draft = await draftToReplay(
      services,
      owner,
      await services.store.of(owner).flows.get(ended.record.summary.flow as string, body),
    );
    const recorded = await asTestCase(services, owner, ended, 'Replay');
    return onceStored(
      services,
      caller,
      await startReplay(services, owner, draft, recorded, body.liveModel, caller.keyId),
    );
  },

  async 'GET /api/flows/:slug/tests'({ services, caller, params }) {
    const { flows, testCases } = services.store.of(caller.account.id);
    return { items: (await testCases.list((await flows.get(params.slug)).id)).map(toStored), next: null };
  },

  async 'POST /api/flows/:slug/tests'({ services, caller: { account }, params: { slug }, body }) {
    const { flows, testCases } = services.store.of(account.id);
    const { id } = await flows.get(slug);
    const ended = await endedRun(services, account.id, body.run, slug);
    const { status, focus, error, steps } = ended.state;
    if (
      status === 'cancelled' ||
      focus ||
      error?.code === 'diverged' ||
      steps.values().some(({ isPinned }) => isPinned)
    ) {
      throw new BridleError(
        'unusable_run',
        'A test case needs a whole run: not cancelled, partial, diverged or with pins.',
      );
    }
    return toStored(await testCases.add(id, await asTestCase(services, account.id, ended, body.name)));
  },

  async 'PATCH /api/flows/:slug/tests/:test'({ services, caller, params, body }) {
    const { flows, testCases } = services.store.of(caller.account.id);
    return toStored(await testCases.update((await flows.get(params.slug)).id, params.test, body));
  },

  async 'DELETE /api/flows/:slug/tests/:test'({ services, caller, params }) {
    const { flows, testCases } = services.store.of(caller.account.id);
    await testCases.remove((await flows.get(params.slug)).id, params.test);
  },

  async 'POST /api/flows/:slug/test-results'({ services, caller: { account }, params, body }) {
    return {
      items: await testDraft(services, account.id, await services.store.of(account.id).flows.get(params.slug, body)),
      next: null,
    };
  },

  async 'GET /api/flows/:slug/export'({ services, caller, params, query }) {
    const data = services.store.of(caller.account.id);
    const stored = await data.flows.get(params.slug, query);
    const version = query.version === undefined ? undefined : await data.versions.get(stored, query.version);
    const flow = version ? await data.definitions.get<FlowFile>(version.definitionId) : stored.draft;
    if (version) await assertNoReusedNames(data, flow, version.createdAt, `Version ${version.version}`);
    const kept = query.tests === 'true' ? await data.testCases.list(stored.id) : undefined;
    const tests = kept?.map(({ id: _, createdAt: __, ...testCase }) => testCase);
    const dependencies = await exportedDependencies(data, flow);
    const bundle = exportFlow(flow, dependencies, tests);
    if (query.allowCredentials !== 'true') assertNoCredentials(bundle, [flow, ...Object.values(dependencies.flows)]);
    return new Response(exportText(bundle), { headers: jsonHeaders });
  },

  'POST /api/flow-imports': importFlow,

  'PUT /api/flow-imports/:slug': updateFlow,
};
