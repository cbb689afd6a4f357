import type { connectionRoutes, DatabaseTable } from '@bridle/api';
import { asText, BridleError, type Connection, connectionsUsedBy, type JsonObject, toBridleError } from '@bridle/flow';
import { notFound } from '@bridle/store';
import type { Handlers, Scope } from '../../platform/http/handler.ts';
import { filesInUse } from '../flows/files-in-use.ts';
import { auditedSparingLiveSecrets } from '../tools/live-uses.ts';
import { serverConnectors } from './connectors/registry.ts';
import { saveConnection } from './save-connection.ts';

async function openConnection({ data }: Scope, name: string): Promise<Connection> {
  return (await data.connections.open(name)) ?? notFound('connection', name);
}

function tablesOf(columns: JsonObject[]): DatabaseTable[] {
  return [...Map.groupBy(columns, ({ schema, table }) => JSON.stringify([schema, table]))].map(([key, group]) => {
    const [schema, name] = JSON.parse(key);
    return {
      schema,
      name,
      columns: group.map(({ column, type, key, generated }) => ({
        name: asText(column),
        type: asText(type),
        key: Boolean(key),
        generated: Boolean(generated),
      })),
    };
  });
}

export const connectionHandlers: Handlers<typeof connectionRoutes> = {
  async 'GET /api/connections'({ data }) {
    const stored = await data.connections.list();
    const files = stored.length > 0 ? await filesInUse(data) : [];
    const uses = files.flatMap(({ slug, file }) => connectionsUsedBy(file).map((name) => ({ name, slug })));
    const byName = Map.groupBy(uses, ({ name }) => name);
    const flowsOf = (name: string): string[] => [...new Set(byName.get(name)?.map(({ slug }) => slug))];
    return { items: stored.map((each) => ({ ...each, flows: flowsOf(each.name) })), next: null };
  },

  'PUT /api/connections/:name': (request) => saveConnection(request, request.params.name, request.body),

  async 'DELETE /api/connections/:name'(request) {
    await auditedSparingLiveSecrets(request, async ({ data, audit }) => {
      await data.connections.remove(request.params.name);
      audit('connection.deleted', request.params.name);
    });
    await request.services.caches.clear(request.principal.workspace);
  },

  async 'POST /api/connections/:name/test'(request) {
    const connection = await openConnection(request, request.params.name);
    return serverConnectors[connection.connector].test(request, connection).then(
      (detail) => ({ ok: true, detail }),
      (error) => ({ ok: false, detail: toBridleError(error).message }),
    );
  },

  async 'GET /api/connections/:name/tables'(request) {
    const connection = await openConnection(request, request.params.name);
    const columns = await request.services.gate.databases
      .columns(request.principal.workspace, connection)
      .catch((error) => {
        throw new BridleError('connection_failed', toBridleError(error).message);
      });
    return { items: tablesOf(columns), next: null };
  },
};
