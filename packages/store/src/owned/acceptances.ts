import type { Acceptance } from '@bridle/api';
import { parseJson } from '@bridle/flow';
import type { ReportedFinding } from '@bridle/scan';
import { iso } from '../page.ts';
import { Owned } from './owned.ts';

/** The findings that were accepted for a workspace's flows. None is changed or removed, so an old version keeps its own. */
export class Acceptances extends Owned {
  /** The newest first. */
  async list(flowId: string): Promise<Acceptance[]> {
    const all = this.selectOwn('acceptances').selectAll();
    const rows = await all.where('flow_id', '=', flowId).orderBy('created_at', 'desc').execute();
    return rows.map(({ finding, reason, created_by, created_at }) => ({
      ...parseJson<ReportedFinding>(finding),
      reason,
      by: created_by,
      at: iso(created_at),
    }));
  }

  async add(flow_id: string, finding: ReportedFinding, reason: string, created_by: string): Promise<void> {
    const row = { flow_id, fingerprint: finding.fingerprint, reason, created_by };
    await this.insertOwn('acceptances', { ...row, finding: JSON.stringify(finding), created_at: Date.now() });
  }
}
