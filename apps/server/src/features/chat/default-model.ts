import { BridleError, defaultModelOf, toBridleError } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';
import { personalData } from './personal-data.ts';

const LISTING_MILLISECONDS = 20_000;

/** The model for a chat that names none. Throws `no_model` with the remedy when there is none. */
export async function defaultModel(scope: Scope): Promise<string> {
  const { services, principal, data } = scope;
  const names = (await data.providers.list()).map(({ name }) => name);
  const [last] = (await personalData(scope).conversations.list({ limit: 1 })).items;
  const kept = defaultModelOf(last?.model, names);
  if (kept) return kept;

  const provider = names[0] && (await services.providers.provider(principal.workspace, names[0]));
  if (!provider) throw new BridleError('no_model', 'There is no model to ask. Add a provider in Settings → Providers.');
  const remedy = `Name a model as ${names[0]}/MODEL.`;
  const listed = await provider.listModels(AbortSignal.timeout(LISTING_MILLISECONDS)).catch((error) => {
    throw new BridleError('no_model', `${toBridleError(error).message} ${remedy}`);
  });
  const first = defaultModelOf(undefined, names, listed);
  if (!first) throw new BridleError('no_model', `The provider "${names[0]}" lists no model. ${remedy}`);
  return first;
}
