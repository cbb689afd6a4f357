import type { McpServerSettings } from '@bridle/api';
import {
  addressOf,
  type McpAddress,
  type McpTool,
  originFault,
  originPlaceholder,
  plainName,
  resolveAddress,
  splitAddress,
} from '@bridle/flow';
import { guessSecret } from '@bridle/flow/credentials';
import { notFound, type StoredMcpServer, type WorkspaceData } from '@bridle/store';
import { checkEncrypted } from '@bridle/tools';
import { invalid } from '../../../../platform/http/parse-request.ts';
import { secretName } from '../../tool-secrets.ts';

export function checkServerName(name: string): void {
  if (!plainName.safeParse(name).success)
    invalid('A server’s name starts with a letter, and has up to 64 letters, digits, _ and -.');
}

/** An address is kept in every version and export, so it may hold no credential. */
function parseServerUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    invalid('The address is not a whole http or https URL, such as https://example.com/mcp. Bridle runs no commands.');
  const parts = [...url.searchParams, ...url.pathname.split('/').map((segment) => ['segment', segment] as const)];
  if (
    url.username ||
    url.password ||
    parts.some(([name, value]) => value && guessSecret(name, value)?.unsure === false)
  )
    invalid('The address holds what looks like a credential. Take it out, and give it as the token.');
  url.hash = '';
  return url;
}

/** An address in the one spelling that it is stored in. Its origin may be a variable. */
export function writtenAddress(text: string): string {
  const split = splitAddress(text);
  if (!split) return parseServerUrl(text).href;
  const { pathname, search } = parseServerUrl(`https://origin.invalid${split.rest}`);
  return originPlaceholder(split.variable) + pathname + search;
}

/** Where a written address leads now. */
export async function presentUrl({ variables }: WorkspaceData, address: string): Promise<URL> {
  const name = splitAddress(address)?.variable;
  const values = name ? await variables.values([name]) : {};
  const fault = name && originFault(name, values);
  if (fault) invalid(fault);
  return new URL(resolveAddress(address, values));
}

/** Puts a token in the vault. It replaces the server's present one, so that published versions get it too. */
async function storeToken(
  { secrets }: WorkspaceData,
  name: string,
  origin: string,
  token: string,
  before: StoredMcpServer | undefined,
): Promise<string> {
  const stored = new Map((await secrets.list()).map((secret) => [secret.name, secret]));
  const present = stored.get(before?.secret ?? '');
  const isItsOwn = !present || (present.kind === 'text' && present.origins.join() === origin);
  const secret = (isItsOwn && before?.secret) || secretName(name, 'token', (candidate) => stored.has(candidate));
  await secrets.put(secret, { value: token.replace(/^Bearer +/i, ''), origins: [origin] });
  return secret;
}

/** The address that a person's settings stand for, once any token is in the vault. */
export async function storeAddress(
  data: WorkspaceData,
  name: string,
  address: string,
  { token, secret, header }: McpServerSettings,
  before: StoredMcpServer | undefined,
): Promise<McpAddress> {
  const url = await presentUrl(data, address);
  if (token && secret) invalid('Send either token or secret.');
  if (token || secret) checkEncrypted(url);
  if (/^(?:accept|content-.*|host|mcp-.*)$/i.test(header)) invalid(`The protocol itself sets the header ${header}.`);
  if (secret && !(await data.secrets.list()).some((stored) => stored.name === secret)) notFound('secret', secret);
  const named = token ? await storeToken(data, name, url.origin, token, before) : secret;
  return { url: address, secret: named ?? null, header };
}

/** Adds the server of a tool that came with a flow, so that its changes are noticed. It is not contacted. */
export async function adoptServer({ mcpServers }: WorkspaceData, tool: McpTool): Promise<void> {
  const servers = await mcpServers.list();
  if (servers.some(({ url }) => url === tool.url)) return;
  const base = (splitAddress(tool.url)?.variable ?? new URL(tool.url).hostname)
    .replace(/\W+/g, '_')
    .replace(/^(?![a-z])/i, 'mcp_')
    .slice(0, 58);
  let name = base;
  for (let number = 2; servers.some((server) => server.name === name); number++) name = `${base}_${number}`;
  await mcpServers.put(name, addressOf(tool));
}
