import type { runRoutes } from '@bridle/flow/api';
import { maskHistory } from '@bridle/tools';
import { recordDeed } from '../audit/record-deed.ts';
import { historyFilter } from '../calls/history-filter.ts';
import { runResponse } from '../calls/run-response.ts';
import { visibleEvents, visibleRun } from '../calls/run-view.ts';
import { eventStream, lastEventId } from '../http/event-stream.ts';
import type { Handlers } from '../http/handler.ts';
import { openStream } from '../http/open-stream.ts';
import { runEndpoint } from './run-endpoint.ts';

const decisionActions = {
  approve: 'approval.approved',
  decline: 'approval.declined',
  retry: 'approval.retried',
  done: 'approval.marked_done',
  fail: 'approval.marked_failed',
} as const;

export const runHandlers: Handlers<typeof runRoutes> = {
  'POST /run/:slug': runEndpoint,

  async 'GET /api/runs'({ services, caller, query: { q, status, customer, cursor, limit, ...query } }) {
    const data = services.store.of(caller.account.id);
    const filterFor = await historyFilter(data, query);
    const page = await data.runs.list({ ...filterFor(status), customer, cursor, limit, text: q?.trim() });
    return { ...page, items: page.items.map((run) => ({ ...run, underWay: services.engine.nodeUnderWay(run.id) })) };
  },

  async 'GET /api/run-counts'({ services, caller, query }) {
    const data = services.store.of(caller.account.id);
    const filterFor = await historyFilter(data, query);
    const [all = 0, waiting = 0, failed = 0] = await Promise.all(
      ([undefined, 'waiting', 'failed'] as const).map((status) => data.runs.count(filterFor(status))),
    );
    return { all, waiting, failed };
  },

  'GET /api/runs/:id': (request) => runResponse(request, request.params.id),

  async 'GET /api/runs/:id/flow'({ services, caller, params }) {
    const { definitionId } = await visibleRun(services, caller, params.id);
    return services.store.of(caller.account.id).definitions.get(definitionId);
  },

  async 'GET /api/runs/:id/events'({ services, caller, params: { id }, incoming, outgoing }) {
    await visibleRun(services, caller, id);
    const stream = openStream({ services, caller, incoming, outgoing });
    const events = services.engine.watch(id, lastEventId(incoming), stream.signal);
    return eventStream(stream, visibleEvents(events, caller, false), id);
  },

  async 'POST /api/runs/:id/cancel'({ services, caller, params: { id } }) {
    await visibleRun(services, caller, id);
    await services.engine.cancel(id);
    return runResponse({ services, caller }, id);
  },

  async 'GET /api/approvals'({ services, caller, query }) {
    const page = await services.store.of(caller.account.id).approvals.list(query);
    return query.status === 'waiting' ? page : maskHistory(page);
  },

  async 'POST /api/approvals/:id'({ services, caller, params: { id }, body }) {
    const { run, owner, flow, node, tool } = await services.store.of(caller.account.id).approvals.get(id);
    await services.engine.decide(run, id, { ...body, by: caller.account.email });
    const target = flow ? `${flow}: ${node}` : node;
    const detail = `${tool}, in ${run}`;
    await recordDeed(services, caller, () => ({ action: decisionActions[body.decision], target, detail, owner }));
    return { id, run, decision: body.decision };
  },

  'GET /api/credits': ({ services, caller }) => services.store.of(caller.account.id).ledger.totals(),

  'GET /api/credits/ledger': ({ services, caller, query }) => services.store.of(caller.account.id).ledger.list(query),
};
