import { BridleError, type FlowFile } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

export function checkSlug(slug: string): void {
  if (/^[A-Za-z\d][\w-]{0,63}$/.test(slug)) return;
  const rule = 'A slug has up to 64 letters, digits, - and _, and starts with no sign.';
  throw new BridleError('invalid_request', `"${slug.slice(0, 80)}" cannot be a slug. ${rule}`);
}

function slugFrom(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join('-').slice(0, 56).replace(/-$/, '') ?? 'flow';
}

/** Stores a new draft under the first free slug made from its name, and gives that slug. */
export async function createDraft({ flows }: WorkspaceData, draft: FlowFile): Promise<string> {
  const base = slugFrom(draft.name);
  let slug = base;
  for (let number = 2; !(await flows.create(slug, draft)); number++) slug = `${base}-${number}`;
  return slug;
}

/** Stores a draft under this slug, in place of any that is there. */
export async function putDraft({ flows }: WorkspaceData, slug: string, draft: FlowFile): Promise<void> {
  if (!(await flows.create(slug, draft))) await flows.save(slug, draft);
}
