import type { apiToolRoutes, ToolSample } from '@bridle/api';
import { personOf } from '@bridle/api';
import { BridleError, foldEvents } from '@bridle/flow';
import { iso } from '@bridle/store';
import type { Handlers, Scope } from '../../platform/http/handler.ts';
import { checkToolName } from './check-tool.ts';
import { importers } from './importers.ts';
import { importRemote } from './kinds/mcp/import-remote.ts';
import { publishTool } from './publish-tool.ts';
import { renameTool } from './rename-tool.ts';
import { ToolStudio } from './tool-studio.ts';

const SAMPLES = 5;

function studio(request: Scope & { params: { name: string } }): ToolStudio {
  return new ToolStudio(request, request.params.name);
}

export const apiToolHandlers: Handlers<typeof apiToolRoutes> = {
  async 'POST /api/openapi-operations'({ services, principal, body: { openapi, url } }) {
    if ((openapi === undefined) === (url === undefined))
      throw new BridleError('invalid_request', 'Send either openapi or url.');
    const { fetchDocument, listOperations } = await importers();
    const fetched = url === undefined ? undefined : await fetchDocument(services.egress, url);
    const items = await listOperations(principal.workspace, fetched?.openapi ?? (openapi as string));
    return { items, next: null, fetched };
  },

  async 'POST /api/tools/:name/import'(request) {
    const { curl, openapi, operation, url, server, tool, revision } = request.body;
    checkToolName(request.params.name);
    if (server !== undefined && tool !== undefined && (curl ?? openapi) === undefined) {
      const before = await request.data.toolDrafts.find(request.params.name);
      const imported = await importRemote(request.data, server, tool, before);
      return studio(request).import(imported, `the MCP server ${server}`, { revision: revision ?? before?.revision });
    }
    const { anatomy, parseCurl, importOperation } = await importers();
    if (curl !== undefined && openapi === undefined)
      return studio(request).import(anatomy(parseCurl(curl)), 'a cURL command', request.body);
    if (curl === undefined && openapi !== undefined && operation !== undefined) {
      return studio(request).import(
        await importOperation(request.principal.workspace, openapi, operation, url),
        `the OpenAPI operation ${operation}`,
        request.body,
      );
    }
    throw new BridleError('invalid_request', 'Send either curl, or openapi with operation, or server with tool.');
  },

  'GET /api/tools/:name/draft': (request) => studio(request).read(),

  'PATCH /api/tools/:name': (request) => studio(request).edit(request.body),

  'POST /api/tools/:name/review': (request) => studio(request).review(request.body.revision),

  async 'POST /api/tools/:name/publish'(request) {
    return { version: await publishTool(request, request.params.name, request.body) };
  },

  async 'POST /api/tools/:name/rename'(request) {
    await renameTool(request, request.params.name, request.body.to);
    return { name: request.body.to };
  },

  async 'GET /api/tools/:name/revisions'(request) {
    const { name } = await studio(request).read();
    return { items: await request.data.toolDrafts.revisions(name), next: null };
  },

  async 'GET /api/tools/:name/samples'(request) {
    const { name } = await studio(request).read();
    const { ledger, toolDrafts } = request.data;
    const runs = request.data.runs.seenBy(request.principal);
    const names = [name, ...(await toolDrafts.formerNames(name))];
    const items: ToolSample[] = [];
    const asked = request.query.run === undefined ? [] : [request.query.run];
    for (const run of new Set([
      ...(await ledger.latestRunsOf(names, SAMPLES, personOf(request.principal).id)),
      ...asked,
    ])) {
      const { steps } = foldEvents(await runs.events(await runs.get(run)));
      const step = [...steps.values()].findLast(({ sent, answered }) => sent && names.includes(sent.tool) && answered);
      const body = step?.answered?.sample ?? step?.error?.body ?? step?.value;
      if (step?.answered && body)
        items.push({
          run,
          at: iso(step.start),
          status: step.answered.status,
          body,
          excerpt: step.answered.excerpt === true,
        });
    }
    return { items, next: null };
  },
};
