import { BridleError, type Json, limits, type McpAddress, type ToolListing, toBridleError } from '@bridle/flow';
import type { GateServices } from '../../gate/call.ts';
import { ProtectedValues } from '../../gate/protected-values.ts';
import { shorten } from '../../gate/shorten.ts';
import { noVaultUses } from '../../gate/vault-uses.ts';
import { requestHeaders } from '../../http/request-headers.ts';
import { checkEncrypted, tokenHeaders } from './endpoint.ts';

/** Asks an MCP server for its tools. Its token is held to its origins, and redacted, as in a call. */
export async function listRemoteTools(
  services: GateServices,
  owner: string,
  address: McpAddress,
  signal: AbortSignal,
): Promise<ToolListing> {
  const url = new URL(address.url);
  const needs = { secrets: address.secret === null ? [] : [address.secret] };
  const values = await ProtectedValues.of({ owner, uses: { ...noVaultUses, ...needs }, customer: undefined }, services);
  function list(): Promise<ToolListing> {
    const token = address.secret === null ? '' : values.secretValue(address.secret);
    return services.mcp.listTools({ url, headers: requestHeaders(tokenHeaders(address, token)) }, signal);
  }
  try {
    values.checkOrigin(needs, url);
    if (address.secret !== null) checkEncrypted(url);
    const tokens = await values.fetchTokens(needs);
    const listing = await list().catch(async (error) => {
      if (tokens.size === 0 || toBridleError(error).data?.status !== 401) throw error;
      await values.fetchTokens(needs, tokens);
      return list();
    });
    const count = listing.tools.length + listing.unusable.length;
    if (count > limits.mcpTools || JSON.stringify(listing).length > limits.mcpListCharacters) {
      const detail = `The server lists more than the limit of ${limits.mcpTools} tools or ${limits.mcpListCharacters} characters.`;
      throw new BridleError('too_large', detail);
    }
    const { tools, unusable } = values.redactor().value(listing as Json) as ToolListing;
    return { tools, unusable: unusable.map(({ name, reason }) => ({ name, reason: shorten(reason) })) };
  } catch (thrown) {
    const error = values.redactor().error(toBridleError(thrown));
    throw error.with({}, shorten(error.message));
  }
}
