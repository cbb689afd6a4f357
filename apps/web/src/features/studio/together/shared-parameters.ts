import type { ParameterEdit, ToolDraft } from '@bridle/api';
import { type ApiParameter, asText } from '@bridle/flow';
import { appKinds } from '../../tools/kinds/registry.ts';
import type { Studio } from '../draft/studio-context.ts';

/** A host or a credential that several tools have in the same place. */
export interface SharedParameter {
  key: string;
  /** Empty while the host is not known. */
  origin: string;
  members: { studio: Studio; parameter: ApiParameter }[];
}

function originOf(draft: ToolDraft): string {
  return asText(draft.parameters.find((parameter) => parameter.in === 'host')?.example);
}

/** The hosts of these tools, and their credentials. Tools of two hosts share none. */
export function sharedParameters(studios: readonly Studio[]): SharedParameter[] {
  const shared = new Map<string, SharedParameter>();
  for (const studio of studios) {
    const { draft } = studio.queue.store.getState();
    if (!appKinds.get(draft.kind)?.studio?.isReviewedTogether) continue;
    const origin = originOf(draft);
    for (const parameter of draft.parameters) {
      if (parameter.class !== (parameter.in === 'host' ? 'fixed' : 'secret')) continue;
      const key = parameter.in === 'host' ? origin : `${origin} ${parameter.in} ${parameter.name.toLowerCase()}`;
      shared.getOrInsert(key, { key, origin, members: [] }).members.push({ studio, parameter });
    }
  }
  return [...shared.values()];
}

/** One at a time, so that the later ones find the secret that the first has stored. */
export async function editAll({ members }: SharedParameter, edit: Omit<ParameterEdit, 'id'>): Promise<void> {
  for (const { studio, parameter } of members) await studio.queue.edit({ parameters: [{ id: parameter.id, ...edit }] });
}

/** A name for a new secret, after its host and not after one of its tools. */
export function nameForSecret(origin: string, parameter: string): string {
  const host = URL.parse(origin)?.hostname.replace(/^(?:api|www)\.|\.[a-z]+$|^[\d.]+$|^\[.*/g, '') || 'api';
  return `${host}_${parameter}`.toUpperCase().replace(/\W+/g, '_').replace(/^\d/, '_$&').slice(0, 58);
}
