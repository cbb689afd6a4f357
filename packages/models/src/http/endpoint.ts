import { finalFailure, type ProviderKind } from '@bridle/flow';
import type { ProviderSettings } from '../model.ts';

/** Where each kind of provider is when no base URL is set. A compatible server is taken to be a local Ollama. */
const defaultBaseUrls: Readonly<Record<ProviderKind, string>> = {
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
  'openai-compatible': 'http://localhost:11434/v1',
};

/** Locates routes under a base URL, read as people paste it: with spaces, a trailing slash or the whole route. */
export function routeLocator({ name, kind, baseUrl }: ProviderSettings): (route: string) => URL {
  const standard = new URL(defaultBaseUrls[kind]);
  const url = URL.parse(baseUrl?.trim() || standard);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    const detail = `The base URL of provider "${name}" must be an http:// or https:// address, such as ${standard}.`;
    throw finalFailure('invalid_provider', detail);
  }
  const ownPath = [standard, new URL(defaultBaseUrls.openai)].find(({ origin }) => origin === url.origin)?.pathname;
  const path = url.pathname.replace(/(\/chat\/completions|\/responses|\/messages)?\/*$/, '');
  const basePath = path || ownPath || '';
  return (route) => {
    const located = new URL(url.origin + basePath + route);
    // The query goes with every request, as Azure's `api-version` must.
    for (const [key, value] of url.searchParams) located.searchParams.append(key, value);
    return located;
  };
}
