import type { debuggingRoutes, StoredTestCase } from '@bridle/api';
import { BridleError, exportText, type FlowFile, runTraits, stepsForRetry } from '@bridle/flow';
import type { KeptTestCase } from '@bridle/store';
import { RETRY_KEY_STEM } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { jsonHeaders } from '../../platform/http/problem.ts';
import { onceStored } from '../../platform/runs/run-response.ts';
import { visibleRun } from '../../platform/runs/run-view.ts';
import { exportFlow } from '../flow-files/export-flow.ts';
import { exportedDependencies } from '../flow-files/exported-dependencies.ts';
import { assertNoCredentials } from '../flow-files/exposed-credentials.ts';
import { importFlow } from '../flow-files/import-flow.ts';
import { updateFlow } from '../flow-files/update-flow.ts';
import { assertNoReusedNames } from '../flows/reused-names.ts';
import { asTestCase, endedRun } from './ended-run.ts';
import { draftToReplay, startReplay, testDraft } from './run-tests.ts';

function toStored({ recording, ...testCase }: KeptTestCase): StoredTestCase {
  return { ...testCase, run: recording.run };
}

export const debuggingHandlers: Handlers<typeof debuggingRoutes> = {
  async 'GET /api/runs/:id/dependencies'({ services, principal, params }) {
    return services.library.dependencies(principal.workspace, await visibleRun(services, principal, params.id));
  },

  async 'POST /api/runs/:id/retry'({ services, principal, data, params: { id } }) {
    const owner = principal.workspace;
    const { record, state } = await endedRun(services, owner, id);
    const { flow: slug, trigger, version, customer } = record.summary;
    if (state.status === 'succeeded' || runTraits[trigger].isReplay) {
      throw new BridleError('unusable_run', 'Only a real run that failed or was cancelled can be retried.');
    }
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
      keyId: principal.key?.id,
      customer: customer ?? undefined,
      conversation: record.conversation ?? undefined,
      conversationKey: record.conversationKey ?? undefined,
      input: state.input,
      requestContext: state.requestContext,
      origin: { basedOn: id, focus: state.focus },
      reused: stepsForRetry(state),
      // A second retry would repeat the first one's writes.
      idempotencyKey: RETRY_KEY_STEM + id,
      keyNeverExpires: true,
    });
    if (started.isRepeat) {
      const detail = `This run was retried already, as ${started.id}. If that failed too, retry it.`;
      throw new BridleError('unusable_run', detail, { data: { run: started.id } });
    }
    return onceStored(services, principal, started);
  },

  async 'POST /api/runs/:id/replay'({ services, principal, data, params, body }) {
    const owner = principal.workspace;
    const ended = await endedRun(services, owner, params.id);
    const draft = await draftToReplay(services, owner, await data.flows.get(ended.record.summary.flow as string, body));
    const recorded = await asTestCase(services, owner, ended, 'Replay');
    return onceStored(
      services,
      principal,
      await startReplay(services, owner, draft, recorded, body.liveModel, principal.key?.id),
    );
  },

  async 'GET /api/flows/:slug/tests'({ data, params }) {
    const { flows, testCases } = data;
    return { items: (await testCases.list((await flows.get(params.slug)).id)).map(toStored), next: null };
  },

  async 'POST /api/flows/:slug/tests'({ services, principal, data, params: { slug }, body }) {
    const { flows, testCases } = data;
    const { id } = await flows.get(slug);
    const ended = await endedRun(services, principal.workspace, body.run, slug);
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
    return toStored(await testCases.add(id, await asTestCase(services, principal.workspace, ended, body.name)));
  },

  async 'PATCH /api/flows/:slug/tests/:test'({ data, params, body }) {
    const { flows, testCases } = data;
    return toStored(await testCases.update((await flows.get(params.slug)).id, params.test, body));
  },

  async 'DELETE /api/flows/:slug/tests/:test'({ data, params }) {
    const { flows, testCases } = data;
    await testCases.remove((await flows.get(params.slug)).id, params.test);
  },

  async 'POST /api/flows/:slug/test-results'({ services, principal, data, params, body }) {
    return {
      items: await testDraft(services, principal.workspace, await data.flows.get(params.slug, body)),
      next: null,
    };
  },

  async 'GET /api/flows/:slug/export'({ data, params, query }) {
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
