import type { rerunRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';
import { onceStored } from '../../platform/runs/run-response.ts';
import { visibleRun } from '../../platform/runs/run-view.ts';
import { asTestCase, endedRun } from '../test-cases/ended-run.ts';
import { draftToReplay, startReplay } from '../test-cases/run-tests.ts';
import { retryRun } from './retry-run.ts';

export const rerunHandlers: Handlers<typeof rerunRoutes> = {
  async 'GET /api/runs/:id/dependencies'(request) {
    const { services, principal, params } = request;
    return services.library.dependencies(principal.workspace, await visibleRun(request, params.id));
  },

  async 'POST /api/runs/:id/retry'(request) {
    return onceStored(request, await retryRun(request, request.params.id));
  },

  async 'POST /api/runs/:id/replay'(request) {
    const { principal, data, params, body } = request;
    const ended = await endedRun(request, params.id);
    const draft = await draftToReplay(request, await data.flows.get(ended.record.summary.flow as string, body));
    const recorded = await asTestCase(request, ended, 'Replay');
    return onceStored(request, await startReplay(request, draft, recorded, body.liveModel, principal.key?.id));
  },
};
