import {
  addressOf,
  BridleError,
  isSameJson,
  type JsonObject,
  limits,
  loosening,
  type McpTool,
  serverOf,
  type ToolListing,
  toBridleError,
} from '@bridle/flow';
import type { StoredMcpServer } from '@bridle/store';
import { listRemoteTools } from '@bridle/tools';
import type { Cache } from '../../../../platform/caches.ts';
import { defineService, type Services } from '../../../../platform/services.ts';
import { presentUrl } from './server-address.ts';

const INTERVAL = limits.mcpCheckSeconds * 1000;

/** Each listed tool's hints, by its name. */
type Hints = Record<string, JsonObject>;

function hintsIn(listing: ToolListing | undefined): Hints {
  return Object.fromEntries(listing?.tools.map(({ name, annotations = {} }) => [name, annotations]) ?? []);
}

const keyOf = (owner: string, tool: McpTool): string => JSON.stringify([owner, addressOf(tool)]);

/** Asks MCP servers for their tools: when a person wants it, and now and then after a call. Nothing polls. */
class McpServerChecks {
  readonly #services: Services;
  readonly #hints: Cache<Hints>;
  /** Only spares the database a query for each call. What bounds the rate is `claimCheck`. */
  readonly #lately = { since: 0, servers: new Set<string>() };
  readonly #underWay = new Set<Promise<void>>();
  readonly #closing = new AbortController();

  constructor(services: Services) {
    this.#services = services;
    this.#hints = services.caches.create({ max: 1000 });
  }

  /** Stores the server's tools, or why they could not be had. */
  async check(owner: string, server: StoredMcpServer): Promise<void> {
    const timeout = new AbortController();
    const detail = `The server did not list its tools within ${limits.mcpListSeconds} s.`;
    const timer = setTimeout(() => timeout.abort(new BridleError('timeout', detail)), limits.mcpListSeconds * 1000);
    const signal = AbortSignal.any([timeout.signal, this.#closing.signal]);
    const data = this.#services.store.of(owner);
    const found = await presentUrl(data, server.url)
      .then(({ href }) => listRemoteTools(this.#services.gate, owner, { ...server, url: href }, signal))
      .catch((error) => ({ error: toBridleError(error).message }));
    clearTimeout(timer);
    if (this.#closing.signal.aborted) return;
    const { mcpServers } = data;
    const before = hintsIn(await mcpServers.listingOf(server.name));
    await mcpServers.noteCheck(server, found);
    if ('tools' in found && !isSameJson(before, hintsIn(found))) await this.#services.caches.clear(owner);
  }

  /** How the server's last listing allows a tool more than the definition that was reviewed. */
  async loosening(owner: string, tool: McpTool): Promise<string | undefined> {
    const hints = await this.#hints.get(keyOf(owner, tool), async (dependOn) => {
      dependOn(owner);
      const { mcpServers } = this.#services.store.of(owner);
      const server = serverOf(tool, await mcpServers.list());
      return hintsIn(server && (await mcpServers.listingOf(server.name)));
    });
    const { name, annotations } = tool.remote;
    return Object.hasOwn(hints, name) ? loosening(annotations, hints[name]) : undefined;
  }

  /** Checks a tool's server in the background, unless any process has lately. */
  afterCall(owner: string, tool: McpTool): void {
    const lately = this.#lately;
    if (Math.abs(Date.now() - lately.since) > INTERVAL / 10)
      Object.assign(lately, { since: Date.now(), servers: new Set() });
    const key = keyOf(owner, tool);
    if (lately.servers.has(key) || this.#closing.signal.aborted) return;
    lately.servers.add(key);
    // A process may have stored a listing and died before it told the others.
    this.#hints.delete(key);
    const checking = this.#checkIfDue(owner, tool)
      .catch(this.#services.onError)
      .finally(() => this.#underWay.delete(checking));
    this.#underWay.add(checking);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#underWay);
    await this.#services.gate.mcp.close();
  }

  async #checkIfDue(owner: string, tool: McpTool): Promise<void> {
    const { mcpServers } = this.#services.store.of(owner);
    const server = serverOf(tool, await mcpServers.list());
    const before = Date.now() - INTERVAL;
    if (server && server.checkedAt < before && (await mcpServers.claimCheck(server.name, before)))
      await this.check(owner, server);
  }
}

export const mcpChecks = defineService((services) => new McpServerChecks(services));
