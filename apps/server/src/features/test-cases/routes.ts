import type { StoredTestCase, testCaseRoutes } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import type { KeptTestCase } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { asTestCase, endedRun } from './ended-run.ts';
import { testDraft } from './run-tests.ts';

function toStored({ recording, ...testCase }: KeptTestCase): StoredTestCase {
  return { ...testCase, run: recording.run };
}

export const testCaseHandlers: Handlers<typeof testCaseRoutes> = {
  async 'GET /api/flows/:slug/tests'({ data, params }) {
    return { items: (await data.testCases.list((await data.flows.get(params.slug)).id)).map(toStored), next: null };
  },

  async 'POST /api/flows/:slug/tests'(request) {
    const { data, params, body } = request;
    const { id } = await data.flows.get(params.slug);
    const ended = await endedRun(request, body.run, params.slug);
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
    return toStored(await data.testCases.add(id, await asTestCase(request, ended, body.name)));
  },

  async 'PATCH /api/flows/:slug/tests/:test'({ data, params, body }) {
    return toStored(await data.testCases.update((await data.flows.get(params.slug)).id, params.test, body));
  },

  async 'DELETE /api/flows/:slug/tests/:test'({ data, params }) {
    await data.testCases.remove((await data.flows.get(params.slug)).id, params.test);
  },

  async 'POST /api/flows/:slug/test-results'(request) {
    const { data, params, body } = request;
    return { items: await testDraft(request, await data.flows.get(params.slug, body)), next: null };
  },
};
