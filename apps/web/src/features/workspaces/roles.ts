import type { Role } from '@bridle/api';

export const roleLabels: Record<Role, string> = {
  owner: 'Owner',
  editor: 'Editor',
  viewer: 'Viewer',
  approver: 'Approver',
};

/** What each role may do, in a workspace that does or does not keep publishing to its owners. */
export function roleDescriptions(onlyOwnersPublish: boolean): Record<Role, string> {
  return {
    owner: 'Builds and publishes, manages members and budgets, and can delete the workspace.',
    editor: onlyOwnersPublish
      ? 'Builds and tests drafts, chats, and decides what waits. Changes nothing that is live.'
      : 'Builds, tests and publishes, chats, and decides what waits.',
    viewer: 'Reads flows, tools, customers, runs and usage. Changes and runs nothing.',
    approver: 'Sees and decides the proposals that wait for them, and nothing else.',
  };
}
