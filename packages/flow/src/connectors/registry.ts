import type { JsonObject } from '../json/json.ts';
import type { ConnectorSpec } from './connector.ts';
import { databaseFields } from './database.ts';

/** The registry of connectors. */
export const connectors = {
  postgres: { title: 'PostgreSQL', fields: databaseFields },
  mysql: { title: 'MySQL', fields: databaseFields },
} satisfies Record<string, ConnectorSpec>;

export type ConnectorId = keyof typeof connectors;

export const connectorIds = Object.keys(connectors) as ConnectorId[];

/** A workspace's connection, with its credentials in the clear. */
export interface Connection {
  name: string;
  connector: ConnectorId;
  settings: JsonObject;
  credentials: Record<string, string>;
}

/** Why a tool that takes these connectors cannot use the connection of this name, whose connector is `found`. */
export function connectionMismatch(
  name: string,
  found: ConnectorId | undefined,
  wanted: readonly ConnectorId[],
): string | undefined {
  if (!found) return `There is no connection "${name}". Add it in Settings → Connections.`;
  if (wanted.includes(found)) return undefined;
  const titles = wanted.map((id) => connectors[id].title).join(' or ');
  return `"${name}" is a connection to ${connectors[found].title}, and this tool needs one to ${titles}.`;
}
