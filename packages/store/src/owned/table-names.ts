import { Owned } from './owned.ts';

/** Which tables a workspace has. The rest is in `data-tables/`, which is loaded only when one is used. */
export class TableNames extends Owned {
  async list(): Promise<{ name: string }[]> {
    const tables = this.selectOwn('data_tables').select('name').where('name', 'is not', null);
    return tables.$castTo<{ name: string }>().execute();
  }
}
