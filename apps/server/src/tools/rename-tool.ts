import { BridleError } from '@bridle/flow';
import { type AccountData, notFound } from '@bridle/store';
import { type Changer, changeLive } from '../flows/live-change.ts';
import { carryingAcceptances } from './carry-acceptances.ts';
import { checkToolName } from './tool-name.ts';

async function exists({ tools, toolDrafts }: AccountData, name: string): Promise<boolean> {
  return Boolean((await toolDrafts.find(name)) ?? (await tools.find({ name, version: 'latest' })));
}

/** Gives one of an account's own tools another name. The flows, keys and chats that name it follow. */
export async function renameTool(changer: Changer, name: string, to: string): Promise<void> {
  const { account } = changer.caller;
  const data = changer.services.store.of(account.id);
  checkToolName(name);
  await changeLive(changer, {}, {}, async () => {
    if (!(await exists(data, name))) notFound('tool', name);
    checkToolName(to);
    if (await exists(data, to))
      throw new BridleError('tool_changed', `There is already a tool "${to}". Choose another name.`);
    await carryingAcceptances(changer, () => data.toolDrafts.rename(name, to, account.email));
  });
}
