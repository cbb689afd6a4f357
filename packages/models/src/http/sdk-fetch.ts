import type { Connection, ProviderRequest } from './connection.ts';
import { shieldArguments, shieldEvents } from './shield-arguments.ts';

/** What the SDK's providers are created with. Its key is a stand-in, which keeps it from reading the environment's. */
export interface SdkSettings {
  baseURL: string;
  apiKey: string;
  fetch(address: unknown, init?: RequestInit): Promise<Response>;
}

function toRequest(connection: Connection, address: unknown, init: RequestInit | undefined): ProviderRequest {
  const { headers, body, signal } = init as { headers: Record<string, string>; body: string; signal: AbortSignal };
  const betas = headers['anthropic-beta'];
  const url = connection.locate(String(address));
  return { method: 'POST', url, headers: betas ? { 'anthropic-beta': betas } : undefined, body, signal };
}

/**
 * Settings that send the SDK's requests through a connection.
 * `argumentsKey` is where the protocol puts a call's arguments as an object, if it does.
 */
export function sdkSettings(connection: Connection, streams: boolean, argumentsKey?: string): SdkSettings {
  async function fetchWhole(address: unknown, init?: RequestInit): Promise<Response> {
    const text = await connection.text(toRequest(connection, address, init));
    return new Response(argumentsKey ? shieldArguments(text, argumentsKey) : text);
  }

  async function fetchEvents(address: unknown, init?: RequestInit): Promise<Response> {
    const body = await connection.events(toRequest(connection, address, init));
    // Handed a bare iterable, Response throws an uncaught error when it is cancelled near its end.
    return new Response(ReadableStream.from(argumentsKey ? shieldEvents(body, argumentsKey) : body));
  }

  return { baseURL: connection.baseUrl, apiKey: 'unused', fetch: streams ? fetchEvents : fetchWhole };
}
