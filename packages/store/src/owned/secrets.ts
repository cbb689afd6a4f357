import type { SecretSummary } from '@bridle/flow/api';
import type { Secret } from '@bridle/tools';
import { iso } from '../page.ts';
import { Sealed } from './sealed.ts';

export class Secrets extends Sealed {
  protected readonly table = 'secrets';

  async list(): Promise<SecretSummary[]> {
    const query = this.database.selectFrom('secrets').select(['name', 'origins', 'updated_at']);
    const rows = await query.where('owner', '=', this.owner).orderBy('name').execute();
    return rows.map((row) => ({ name: row.name, origins: JSON.parse(row.origins), updatedAt: iso(row.updated_at) }));
  }

  async put(name: string, secret: Secret): Promise<SecretSummary> {
    const origins = JSON.stringify(secret.origins);
    const sealed_value = this.sealer.seal(secret.value, this.place(name, origins));
    const columns = { sealed_value, origins, updated_at: Date.now() };
    await this.database
      .insertInto('secrets')
      .values({ owner: this.owner, name, ...columns })
      .onConflict((conflict) => conflict.columns(['owner', 'name']).doUpdateSet(columns))
      .execute();
    return { name, origins: [...secret.origins], updatedAt: iso(columns.updated_at) };
  }

  /** For the gate alone. */
  async open(names: readonly string[]): Promise<Map<string, Secret>> {
    const query = this.database.selectFrom('secrets').selectAll().where('owner', '=', this.owner);
    const rows = await query.where('name', 'in', names).execute();
    return new Map(
      rows.map(({ name, sealed_value, origins }) => [
        name,
        { value: this.sealer.open(sealed_value, this.place(name, origins)), origins: JSON.parse(origins) },
      ]),
    );
  }
}
