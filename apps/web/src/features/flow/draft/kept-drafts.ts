import { type FlowFile, flowFile, isSameJson, parseJson } from '@bridle/flow';
import { z } from 'zod';
import { storagePrefix } from '../../../workspace-address.ts';
import type { Draft } from './draft.ts';
import { commonBase } from './lost-answers.ts';

// What version 0.1.0 kept has no `base` and no `flowId`, only the `revision` that it was made on.
const keptDraft = z.object({
  flow: flowFile,
  base: flowFile.optional(),
  unanswered: z.array(flowFile).default([]),
  flowId: z.string().optional(),
  revision: z.int().optional(),
  keptAt: z.number(),
});

/**
 * Edits that the server never got, as this browser keeps them. `base` is the draft that they were made on, and
 * `unanswered` are earlier states of them that were sent.
 */
export type KeptDraft = z.output<typeof keptDraft> & { key: string };

const prefixOf = (account: string, slug: string): string => `${storagePrefix('unsaved')}:${account}:${slug}:`;

function keysOf(account: string, slug: string): string[] {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(account, slug)));
}

/** Each opening of a flow keeps its edits under a key of its own, so that two tabs never replace each other's. */
export function newKeptKey(account: string, slug: string): string {
  return prefixOf(account, slug) + crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** Keeps a draft's edited file, and says whether the browser had room for it. */
export function keepDraft(key: string, { flowId, autosave }: Draft, flow: FlowFile): boolean {
  const unanswered = autosave.unanswered.filter((sent) => sent !== flow);
  return write(key, { flow, base: autosave.base.flow, unanswered, flowId, keptAt: Date.now() });
}

function write(key: string, kept: z.input<typeof keptDraft>): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}

/** What this browser keeps of a flow, the oldest first. */
export function keptDrafts(account: string, slug: string): KeptDraft[] {
  return keysOf(account, slug)
    .flatMap((key) => {
      const { data } = keptDraft.safeParse(parseJson(localStorage.getItem(key) ?? 'null'));
      return data ? [{ ...data, key }] : [];
    })
    .sort((a, b) => a.keptAt - b.keptAt);
}

/** Takes out of the kept edits what has reached the server, although their tab was gone before the answer. */
export function settleKeptDrafts(account: string, { slug, flow: stored }: Draft): void {
  for (const { key, ...kept } of keptDrafts(account, slug)) {
    const base = kept.base && commonBase(kept.base, [...kept.unanswered, kept.flow], stored);
    if (base === kept.flow || isSameJson(kept.flow, stored)) localStorage.removeItem(key);
    else if (base !== kept.base) write(key, { ...kept, base, unanswered: [] });
  }
}

/** Drops all that this browser keeps of a flow. */
export function forgetKeptDrafts(account: string, slug: string): void {
  for (const key of keysOf(account, slug)) localStorage.removeItem(key);
}
