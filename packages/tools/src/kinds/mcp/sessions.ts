import { hash } from 'node:crypto';
import type { Egress } from '@bridle/egress';
import { type Effect, limits, type ToolListing, toBridleError } from '@bridle/flow';
import type { Connection, ToolCall } from './connection.ts';
import type { Endpoint } from './endpoint.ts';
import type { CallResult } from './result-value.ts';

export interface RemoteCall extends ToolCall {
  owner: string;
  runId: string;
  endpoint: Endpoint;
  effect: Effect;
}

interface Idle {
  connection: Connection;
  /** Stands for the owner, the address and the token. */
  server: string;
  runId: string;
  timer: NodeJS.Timeout;
}

/** The protocol says 404 for a session that has ended. Many servers say 400. */
const endedStatuses: unknown[] = [404, 400];

/**
 * Connections to MCP servers. A session may hold state, so it serves one run alone, and no customer meets another's. Any
 * may be lost at any time: the next call opens another.
 */
export class McpSessions {
  readonly #egress: Egress;
  readonly #idle = new Set<Idle>();
  readonly #closing = new Set<Promise<void>>();

  constructor(egress: Egress) {
    this.#egress = egress;
  }

  async listTools(endpoint: Endpoint, signal: AbortSignal): Promise<ToolListing> {
    const connection = await this.#open(endpoint, signal, false);
    return connection.listTools(signal).finally(() => this.#end(connection));
  }

  /** Sends a write once at most. A read that meets an ended session is sent again in a new one. */
  async call(call: RemoteCall): Promise<CallResult> {
    const { owner, endpoint, effect, signal } = call;
    const server = hash('sha256', JSON.stringify([owner, endpoint]));
    const idle = [...this.#idle].filter((each) => each.server === server);
    const kept = idle.find(({ connection, runId }) => !connection.hasSession || runId === call.runId);
    if (kept) this.#release(kept);
    if (kept && (effect === 'read' || (await this.#isAlive(kept.connection, signal)))) {
      try {
        return await this.#send(kept.connection, server, call);
      } catch (error) {
        if (effect === 'write' || !endedStatuses.includes(toBridleError(error).data?.status)) throw error;
      }
    }
    const wantsHandshake = !kept && idle.some(({ connection }) => connection.hasSession);
    return this.#send(await this.#open(endpoint, signal, wantsHandshake), server, call);
  }

  async close(): Promise<void> {
    for (const idle of this.#idle) this.#end(this.#release(idle));
    await Promise.all(this.#closing);
  }

  async #open(endpoint: Endpoint, signal: AbortSignal, skipsProbe: boolean): Promise<Connection> {
    const connection = new (await import('./connection.ts')).Connection(this.#egress, endpoint);
    try {
      await connection.open(signal, skipsProbe);
      return connection;
    } catch (error) {
      this.#end(connection);
      // An older server may fail on a method that it does not know.
      if (skipsProbe || toBridleError(error).data?.status !== 500) throw error;
      return this.#open(endpoint, signal, true);
    }
  }

  async #isAlive(connection: Connection, signal: AbortSignal): Promise<boolean> {
    try {
      if (connection.hasSession) await connection.ping(signal);
      return true;
    } catch (error) {
      // A server that does not know `ping` has still answered within the session.
      if (toBridleError(error).message.includes('-32601')) return true;
      this.#end(connection);
      return false;
    }
  }

  async #send(connection: Connection, server: string, call: RemoteCall): Promise<CallResult> {
    try {
      const result = await connection.call(call);
      this.#keep(connection, server, call.runId);
      return result;
    } catch (error) {
      if (toBridleError(error).code === 'mcp_error') this.#keep(connection, server, call.runId);
      else this.#end(connection);
      throw error;
    }
  }

  #keep(connection: Connection, server: string, runId: string): void {
    const timer = setTimeout(() => this.#end(this.#release(idle)), limits.mcpIdleSeconds * 1000).unref();
    const idle = { connection, server, runId, timer };
    const [oldest] = this.#idle.add(idle);
    if (oldest && this.#idle.size > limits.mcpIdleSessions) this.#end(this.#release(oldest));
  }

  #release(idle: Idle): Connection {
    clearTimeout(idle.timer);
    this.#idle.delete(idle);
    return idle.connection;
  }

  #end(connection: Connection): void {
    const closing = connection.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}
