import { BridleError, splitModelId, toBridleError } from '@bridle/flow';
import type { Services } from '../services/services.ts';

const LISTING_MILLISECONDS = 20_000;

/** The model of the last conversation, or else the first that the account's first provider lists. */
export async function defaultModel({ store, providers }: Services, owner: string): Promise<string> {
  const data = store.of(owner);
  const names = (await data.providers.list()).map(({ name }) => name);
  const [last] = (await data.conversations.list({ limit: 1 })).items;
  if (last && names.includes(splitModelId(last.model).provider)) return last.model;

  const provider = names[0] && (await providers.provider(owner, names[0]));
  if (!provider) throw new BridleError('no_model', 'There is no model to ask. Add a provider in Settings → Providers.');
  const remedy = `Name a model as ${names[0]}/MODEL.`;
  const [first] = await provider.listModels(AbortSignal.timeout(LISTING_MILLISECONDS)).catch((error) => {
    throw new BridleError('no_model', `${toBridleError(error).message} ${remedy}`);
  });
  if (!first) throw new BridleError('no_model', `The provider "${names[0]}" lists no model. ${remedy}`);
  return `${names[0]}/${first}`;
}
