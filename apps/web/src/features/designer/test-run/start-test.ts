import type { Json } from '@bridle/flow';
import { api } from '../../../api.ts';
import type { Draft } from '../../flow/draft/draft.ts';
import { testMemory } from '../../flow/test-memory.ts';

/** Saves the draft, starts a test run of it, and puts that run on show. */
export async function startTest(
  draft: Draft,
  body: { input?: Json; customer?: string; upTo?: string; reuse?: string },
): Promise<void> {
  localStorage.setItem(testMemory(draft.slug).flow, draft.flowId);
  const { id } = await draft.act((seen) =>
    api.call('POST /api/flows/:slug/test', { slug: draft.slug, body: { ...body, ...seen } }),
  );
  draft.store.setState({ runId: id });
  localStorage.setItem(testMemory(draft.slug).run, id);
}
