import { refresh } from '../../../shell/refresh.ts';

/** Waits for a change, and then for all that shows it. A refusal may mean that another admin was first, so it refreshes too. */
export async function changeCaps(change: Promise<unknown>): Promise<void> {
  await change.finally(() =>
    refresh('GET /api/admin/workspaces', 'GET /api/admin/workspaces/:id/grants', 'GET /api/credits'),
  );
}
