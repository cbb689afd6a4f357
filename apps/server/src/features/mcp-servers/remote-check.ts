import type { PublishCheck } from '@bridle/api';
import type { Drift } from '@bridle/flow';

/** The check that a draft fails while its server has removed or loosened its tool. */
export function remoteChecks(drift: Drift | undefined): PublishCheck[] {
  const detail = drift?.removed
    ? 'The server no longer lists this tool. If it is back, check the server again.'
    : drift?.loosened && `${drift.loosened} Review the new definition.`;
  return detail ? [{ code: 'remote_changed', ok: false, title: 'The server offers it as reviewed', detail }] : [];
}
