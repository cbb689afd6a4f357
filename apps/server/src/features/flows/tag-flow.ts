import type { Parsed } from '@bridle/api';
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';

/** Adds and removes tags, and gives those that the flow then has. Its draft is not touched. */
export function tagFlow(
  scope: Scope,
  slug: string,
  change: Parsed<'PATCH /api/flows/:slug/tags', 'body'>,
): Promise<string[]> {
  return audited(scope, async ({ data, audit }) => {
    const { before, after } = await data.flowList.changeTags(slug, change);
    const added = after.filter((tag) => !before.includes(tag)).join(', ');
    const removed = before.filter((tag) => !after.includes(tag)).join(', ');
    if (added || removed) audit('flow.tagged', slug, added && `Added ${added}`, removed && `Removed ${removed}`);
    return after;
  });
}
