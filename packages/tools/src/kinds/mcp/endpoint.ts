import { isPrivateHost } from '@bridle/egress';
import { type McpAddress, refusal } from '@bridle/flow';

/** An MCP server as it is reached: its address, and the headers that carry its token. */
export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
}

/** The header that carries a token. In Authorization it is a bearer's, unless it names its own scheme. */
export function tokenHeaders({ secret, header }: McpAddress, token: string): Record<string, string> {
  if (secret === null) return {};
  const isBare = header.toLowerCase() === 'authorization' && !/^(?:Basic|Bearer|Token) /i.test(token);
  return { [header]: isBare ? `Bearer ${token}` : token };
}

/** Refuses to send a token across the internet unencrypted. */
export function checkEncrypted(url: URL): void {
  if (url.protocol === 'http:' && !isPrivateHost(url))
    throw refusal('invalid_url', `The token would reach ${url.host} unencrypted. Use https.`);
}
