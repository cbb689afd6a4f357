import { personOf } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { notFound } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { assertReplacesNoBuiltIn } from '../flows/built-ins-in-use.ts';
import { withLiveLock } from '../flows/live-change.ts';
import { carryingAcceptances } from './carry-acceptances.ts';
import { checkToolName } from './check-tool.ts';
import { hasTool } from './own-tools.ts';

/** Gives one of a workspace's own tools another name. The flows, keys and chats that name it follow. */
export async function renameTool(scope: Scope, name: string, to: string): Promise<void> {
  const { principal, data } = scope;
  checkToolName(name);
  await withLiveLock(scope, async () => {
    if (!(await hasTool(data, name))) notFound('tool', name);
    checkToolName(to);
    if (await hasTool(data, to))
      throw new BridleError('tool_changed', `There is already a tool "${to}". Choose another name.`);
    await assertReplacesNoBuiltIn(data, to);
    await carryingAcceptances(scope, () =>
      audited(scope, async ({ data, audit }) => {
        await data.toolDrafts.rename(name, to, personOf(principal).email);
        // `Tools.movesSince` reads the old name from this entry.
        audit('tool.renamed', to, `From ${name}`);
      }),
    );
  });
}
