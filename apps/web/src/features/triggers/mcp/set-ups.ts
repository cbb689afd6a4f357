import { KEY_PLACEHOLDER } from '../../endpoint/snippets/call.ts';
import { quote } from '../../endpoint/snippets/curl.ts';

/** How to add this server to an assistant. */
export function mcpSetUps(
  server: string,
  apiKey: string | undefined,
  customer: string | undefined,
): Record<string, string> {
  const url = new URL('/mcp', server).href;
  const headers = {
    Authorization: `Bearer ${apiKey ?? KEY_PLACEHOLDER}`,
    ...(customer && { 'Bridle-Customer': customer }),
  };
  const flags = Object.entries(headers).map(([name, value]) => `--header ${quote(`${name}: ${value}`)}`);
  return {
    'mcp.json': JSON.stringify({ mcpServers: { bridle: { type: 'http', url, headers } } }, null, 2),
    'Claude Code': [`claude mcp add --transport http bridle ${quote(url)}`, ...flags].join(' \\\n  '),
  };
}
