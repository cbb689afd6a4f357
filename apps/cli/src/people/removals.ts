import { describeContents, type WorkspaceChoice, type WorkspaceContents } from '@bridle/api';
import { CommandError } from '../failure.ts';
import { printJson, printLines, tell } from '../output.ts';
import { withServer } from '../with-server.ts';

// These go through the server, which remembers keys and would not see a change made in its database.

interface RemoveOptions {
  handTo?: string;
  delete?: string[];
  json?: boolean;
}

function lineOf(workspace: WorkspaceContents): string {
  const { id, name, members, sharedProviders } = workspace;
  const shares = sharedProviders.length > 0 ? `; shares ${sharedProviders.join(', ')}` : '';
  return `${id} "${name}": ${describeContents(workspace)}; members: ${members.length}${shares}`;
}

export function removePerson(address: string, { handTo, delete: doomed = [], json }: RemoveOptions): Promise<void> {
  const email = address.trim().toLowerCase();
  return withServer('remove people, which takes an admin’s', async ({ client }) => {
    const person = (await client.call('GET /api/accounts')).items.find((each) => each.email === email);
    if (!person) throw new CommandError('not_found', `There is no account for ${email}.`);
    const { items } = await client.call('GET /api/accounts/:id/memberships', { id: person.id });
    const open = items.filter(({ id, isLastOwner }) => isLastOwner && !doomed.includes(id));
    if (open.length > 0 && handTo === undefined) {
      for (const workspace of open) tell(lineOf(workspace));
      throw new CommandError('usage', `${email} is the last owner of these. Choose --hand-to EMAIL, or --delete ID.`);
    }
    const workspaces: Record<string, WorkspaceChoice> = Object.fromEntries([
      ...doomed.map((id) => [id, 'delete']),
      ...open.map(({ id }) => [id, { handTo }]),
    ]);
    await client.call('POST /api/accounts/:id/remove', { id: person.id, body: { workspaces } });
    if (json) return printJson({ email, workspaces });
    printLines([
      `Removed ${email}.`,
      ...open.map(({ name }) => `Handed "${name}" to ${handTo}.`),
      ...items.filter(({ id }) => doomed.includes(id)).map(({ name }) => `Deleted "${name}".`),
    ]);
  });
}

export function listWorkspaces({ json }: { json?: boolean }): Promise<void> {
  return withServer('list workspaces', async ({ client }) => {
    const { items } = await client.call('GET /api/workspaces');
    if (json) printJson(items);
    else printLines(items.map(({ id, role, name }) => `${id}  ${role.padEnd(8)}  ${name}`));
  });
}

export function deleteWorkspace(id: string, { yes, json }: { yes?: boolean; json?: boolean }): Promise<void> {
  return withServer('delete this workspace, which takes an owner’s', async ({ client }) => {
    const contents = await client.call('GET /api/workspaces/:id/contents', { id });
    if (!yes) {
      tell(lineOf(contents));
      throw new CommandError('usage', 'Nothing was deleted. Add --yes to delete all this for good.');
    }
    await client.call('DELETE /api/workspaces/:id', { id });
    if (json) printJson(contents);
    else printLines([`Deleted "${contents.name}".`]);
  });
}
