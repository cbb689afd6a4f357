import { personOf, type runRoutes } from '@bridle/api';
import { auditRow } from '@bridle/store';
import { maskHistory } from '@bridle/tools';
import { eventStream, lastEventId } from '../../platform/http/event-stream.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import { openStream } from '../../platform/http/open-stream.ts';
import { runResponse } from '../../platform/runs/run-response.ts';
import { visibleEvents, visibleRun } from '../../platform/runs/run-view.ts';
import { historyFilter } from './history-filter.ts';

const decisionActions = {
  approve: 'approval.approved',
  decline: 'approval.declined',
  retry: 'approval.retried',
  done: 'approval.marked_done',
  fail: 'approval.marked_failed',
} as const;

export const runHandlers: Handlers<typeof runRoutes> = {
  async 'GET /api/runs'({ services, principal, data, query: { q, status, customer, cursor, limit, ...query } }) {
    const filterFor = await historyFilter(data, query);
    const page = await data.runs
      .seenBy(principal)
      .list({ ...filterFor(status), customer, cursor, limit, text: q?.trim() });
    return { ...page, items: page.items.map((run) => ({ ...run, underWay: services.engine.nodeUnderWay(run.id) })) };
  },

  async 'GET /api/run-counts'({ principal, data, query }) {
    const filterFor = await historyFilter(data, query);
    const [all = 0, waiting = 0, failed = 0] = await Promise.all(
      ([undefined, 'waiting', 'failed'] as const).map((status) => data.runs.seenBy(principal).count(filterFor(status))),
    );
    return { all, waiting, failed };
  },

  'GET /api/runs/:id': (request) => runResponse(request, request.params.id),

  async 'GET /api/runs/:id/flow'(request) {
    const { definitionId } = await visibleRun(request, request.params.id);
    return request.data.definitions.get(definitionId);
  },

  async 'GET /api/runs/:id/events'(request) {
    const { services, principal, params, incoming } = request;
    const { id } = params;
    await visibleRun(request, id);
    const stream = openStream(request);
    const events = services.engine.watch(id, lastEventId(incoming), stream.signal);
    return eventStream(stream, visibleEvents(events, principal, false), id);
  },

  async 'POST /api/runs/:id/cancel'(request) {
    const { id } = request.params;
    await visibleRun(request, id);
    await request.services.engine.cancel(id);
    return runResponse(request, id);
  },

  async 'GET /api/approvals'({ principal, data, query }) {
    const page = await data.approvals.list(principal, query);
    return query.status === 'waiting' ? page : maskHistory(page);
  },

  async 'POST /api/approvals/:id'({ services, principal, data, params: { id }, body }) {
    const { run, owner, flow, node, tool } = await data.approvals.get(principal, id);
    const target = flow ? `${flow}: ${node}` : node;
    const event = { action: decisionActions[body.decision], target, detail: `${tool}, in ${run}` };
    const audit = auditRow({ ...principal, workspace: owner }, event);
    await services.engine.decide(run, id, { ...body, by: personOf(principal).email }, audit);
    return { id, run, decision: body.decision };
  },

  'GET /api/credits': ({ data }) => data.ledger.totals(),

  'GET /api/credits/ledger': ({ data, query }) => data.ledger.list(query),
};
