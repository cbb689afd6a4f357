import { Owned } from './owned.ts';

/** Which of a workspace's versions were promoted from another, whose id is `source`. */
export class Promotions extends Owned {
  async flowVersions(flowId: string, source: string): Promise<Set<number>> {
    const rows = await this.selectOwn('flows')
      .innerJoin('flow_versions', 'flow_id', 'flows.id')
      .select('version')
      .where('flow_id', '=', flowId)
      .where('promoted_from', '=', source)
      .execute();
    return new Set(rows.map(({ version }) => version));
  }

  async toolVersions(name: string, source: string): Promise<Set<number>> {
    const all = this.selectOwn('tool_versions').select('version');
    const rows = await all.where('name', '=', name).where('promoted_from', '=', source).execute();
    return new Set(rows.map(({ version }) => version));
  }

  async markFlow(flowId: string, version: number, source: string): Promise<void> {
    await this.database
      .updateTable('flow_versions')
      .set({ promoted_from: source })
      .where('flow_id', 'in', this.selectOwn('flows').select('id').where('id', '=', flowId))
      .where('version', '=', version)
      .execute();
  }

  async markTool(name: string, version: number, source: string): Promise<void> {
    await this.updateOwn('tool_versions')
      .set({ promoted_from: source })
      .where((is) => is.and({ name, version }))
      .execute();
  }
}
