import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function mcpServers({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('mcp_servers')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addColumn('url', 'text', required)
    .addColumn('secret', 'text')
    .addColumn('header', 'text', required)
    .addColumn('tools', 'text')
    .addColumn('error', 'text')
    .addColumn('checked_at', 'bigint', required)
    .addPrimaryKeyConstraint('mcp_servers_key', ['owner', 'name'])
    .execute();
}
