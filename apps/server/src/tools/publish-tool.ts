import { asPublished } from '@bridle/flow';
import type { Accepting } from '@bridle/flow/api';
import { notFound } from '@bridle/store';
import { type Changer, changeLive, nextToolVersion } from '../flows/live-change.ts';
import { ToolStudio } from './tool-studio.ts';

/** Makes an API or MCP tool's draft its next version, which the flows that follow it get at once. */
export async function publishTool(
  changer: Changer,
  name: string,
  { revision, ...accepting }: Accepting & { revision?: number },
): Promise<number> {
  const { account } = changer.caller;
  const data = changer.services.store.of(account.id);
  const draft = (await data.toolDrafts.find(name)) ?? notFound('API or MCP tool', name);
  const tools = await nextToolVersion(data, name, asPublished(draft.tool));
  // By its revision, what is published is what was scanned.
  return changeLive(changer, { tools }, accepting, () =>
    new ToolStudio(data, account, name).publish(revision ?? draft.revision),
  );
}
