import { type McpAddress, parseJson, type RemoteTool, type ToolListing, type UnusableTool } from '@bridle/flow';
import type { UpdateQueryBuilder, UpdateResult } from 'kysely';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

export interface StoredMcpServer extends McpAddress {
  name: string;
  error: string | null;
  /** 0 if it has never been asked for its tools. */
  checkedAt: number;
}

/** A workspace's remote MCP servers, each with the tools that it last listed. */
export class McpServers extends Owned {
  list(): Promise<StoredMcpServer[]> {
    return this.selectOwn('mcp_servers')
      .select(['name', 'url', 'secret', 'header', 'error', 'checked_at as checkedAt'])
      .orderBy('name')
      .execute();
  }

  async get(name: string): Promise<StoredMcpServer> {
    return (await this.list()).find((server) => server.name === name) ?? notFound('MCP server', name);
  }

  /** Undefined until the server has answered once. */
  async listingOf(name: string): Promise<ToolListing | undefined> {
    const servers = this.selectOwn('mcp_servers').select('tools');
    const row = await servers.where('name', '=', name).executeTakeFirst();
    if (!row?.tools) return undefined;
    const entries = parseJson<(RemoteTool | UnusableTool)[]>(row.tools);
    return {
      tools: entries.filter((entry) => 'inputSchema' in entry),
      unusable: entries.filter((entry) => 'reason' in entry),
    };
  }

  /** A server that keeps its address keeps its tools. */
  async put(name: string, { url, secret, header }: McpAddress): Promise<void> {
    await this.#update(name).where('url', '!=', url).set({ url, tools: null }).execute();
    await this.upsertOwn('mcp_servers', { name }, { url, secret, header, error: null, checked_at: 0 });
  }

  /** True for the one caller that is to check a server which was last checked before this time. */
  async claimCheck(name: string, before: number): Promise<boolean> {
    const due = this.#update(name).where('checked_at', '<', before);
    return (await due.set({ checked_at: Date.now() }).executeTakeFirst()).numUpdatedRows > 0;
  }

  /** Keeps what a check found, unless the server has been given another address meanwhile. */
  async noteCheck({ name, url }: StoredMcpServer, found: ToolListing | { error: string }): Promise<void> {
    const columns =
      'tools' in found
        ? { tools: JSON.stringify([...found.tools, ...found.unusable]), error: null }
        : { error: found.error.replaceAll('\0', '') };
    await this.#update(name)
      .where('url', '=', url)
      .set({ ...columns, checked_at: Date.now() })
      .execute();
  }

  async remove(name: string): Promise<void> {
    await this.deleteOwn('mcp_servers').where('name', '=', name).execute();
  }

  #update(name: string): UpdateQueryBuilder<Tables, 'mcp_servers', 'mcp_servers', UpdateResult> {
    return this.updateOwn('mcp_servers').where('name', '=', name);
  }
}
