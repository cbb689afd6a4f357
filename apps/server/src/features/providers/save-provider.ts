import type { Parsed, ProviderSummary } from '@bridle/api';
import { BridleError, impliedProtocol, SCRIPTED_PROVIDER } from '@bridle/flow';
import { auditedClearingCaches } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { webUrl } from '../../platform/http/web-url.ts';
import { assertMayChangeProvider } from '../tools/live-uses.ts';

function toBaseUrl(text: string): string {
  const url = webUrl(text);
  // Azure's addresses name a version. Any other query could hold a key, which would be stored in the clear.
  if (url && /^(\?api-version=[\w.-]+)?$/.test(url.search) && !url.hash) return url.href.replace(/\/+$/, '');
  return invalid('baseUrl: Write an http or https URL with no password or query, such as http://localhost:11434/v1.');
}

export async function saveProvider(
  scope: Scope,
  name: string,
  body: Parsed<'PUT /api/providers/:name', 'body'>,
): Promise<ProviderSummary> {
  if (name === SCRIPTED_PROVIDER) invalid(`"${name}" is the built-in scripted provider. Choose another name.`);
  if (!/^[\w.-]{1,64}$/.test(name)) invalid('A provider’s name has up to 64 letters, digits, dots, - and _.');
  const { kind, protocol } = body;
  const baseUrl = body.baseUrl ? toBaseUrl(body.baseUrl) : undefined;
  if (kind === 'openai-compatible' && !baseUrl) invalid('baseUrl: This is required for an OpenAI-compatible server.');
  if (protocol && !impliedProtocol(baseUrl, kind)) invalid(`protocol: The kind "${kind}" has only its own protocol.`);

  const isAdmin = scope.principal.user?.admin === true;
  // Whoever chose a shared provider's address or key could read every workspace's prompts.
  if (!isAdmin && (await scope.data.providers.sharer(name)) === scope.principal.workspace)
    throw new BridleError('forbidden', `Every workspace uses "${name}", so only an admin may change it.`);
  await assertMayChangeProvider(scope, name);
  const stored = await scope.data.providers.open(name);
  // A key that followed its provider to a new address could be read there.
  const kept = stored?.kind === kind && stored.baseUrl === baseUrl ? stored : undefined;
  const keptKey = kept?.apiKey;
  const apiKey = body.apiKey === undefined ? keptKey : body.apiKey?.trim();
  if (body.apiKey === undefined && stored?.apiKey && !keptKey)
    invalid('apiKey: Enter the key again for the new address.');
  if (!apiKey && kind !== 'openai-compatible') invalid('apiKey: This is required.');
  if (apiKey && !/^[ -~]+$/.test(apiKey)) invalid('apiKey: A key holds only printable ASCII characters.');
  return auditedClearingCaches(scope, ({ data, audit }) => {
    audit('provider.saved', name, kind, baseUrl && new URL(baseUrl).origin, body.apiKey && 'new key');
    const mayBePrivate = isAdmin || kept?.mayBePrivate === true;
    return data.providers.put(name, { kind, baseUrl, apiKey, protocol: protocol ?? kept?.protocol, mayBePrivate });
  });
}
