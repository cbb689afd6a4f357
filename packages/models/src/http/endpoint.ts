import { BridleError, type ProviderKind } from '@bridle/flow';
import type { ProviderSettings } from '../model.ts';

/** Where each kind of provider is when no base URL is set. A compatible server is taken to be a local Ollama. */
export const defaultBaseUrls: Readonly<Record<ProviderKind, string>> = {
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
  'openai-compatible': 'http://localhost:11434/v1',
};

/** A provider's address, ready for routes to be appended. */
export interface Endpoint {
  /** No trailing slash and no query. */
  baseUrl: string;
  /** Goes with every request, as Azure's `api-version` must. */
  query: URLSearchParams;
}

/** Reads a base URL as people paste it: with spaces, a trailing slash or the whole route. */
export function resolveEndpoint({ name, kind, baseUrl }: ProviderSettings): Endpoint {
  const standard = new URL(defaultBaseUrls[kind]);
  const url = URL.parse(baseUrl?.trim() || standard);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    const detail = `The base URL of provider "${name}" must be an http:// or https:// address, such as ${standard}.`;
    throw new BridleError('invalid_provider', detail, { retryable: false });
  }
  const ownPath = [standard, new URL(defaultBaseUrls.openai)].find(({ origin }) => origin === url.origin)?.pathname;
  const path = url.pathname.replace(/(\/chat\/completions|\/responses|\/messages)?\/*$/, '');
  const basePath = path || ownPath || '';
  return { baseUrl: url.origin + basePath, query: url.searchParams };
}
