import type { FlowFile } from '@bridle/flow';
import type { AccountData } from '@bridle/store';

function slugFrom(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join('-').slice(0, 56).replace(/-$/, '') ?? 'flow';
}

/** Stores a new draft under the first free slug made from a name, and gives that slug. */
export async function createDraft({ flows }: AccountData, draft: FlowFile, name: string = draft.name): Promise<string> {
  const base = slugFrom(name);
  let slug = base;
  for (let number = 2; !(await flows.create(slug, draft)); number++) slug = `${base}-${number}`;
  return slug;
}
