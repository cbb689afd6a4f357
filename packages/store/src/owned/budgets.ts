import type { Budget } from '@bridle/flow';
import type { StoredBudget } from '@bridle/flow/api';
import { notFound, Owned } from './owned.ts';

type Scope = StoredBudget['scope'];

/** The budgets of an account's keys and customers. */
export class Budgets extends Owned {
  async list(): Promise<Omit<StoredBudget, 'spent'>[]> {
    const budgets = this.database.selectFrom('budgets').selectAll().where('owner', '=', this.owner);
    const rows = await budgets.orderBy('scope').orderBy('subject').execute();
    return rows.map(({ scope, subject, body }) => ({ scope, subject, budget: JSON.parse(body) }));
  }

  async put(scope: Scope, subject: string, budget: Budget): Promise<void> {
    const body = JSON.stringify(budget);
    await this.database
      .insertInto('budgets')
      .values({ owner: this.owner, scope, subject, body })
      .onConflict((conflict) => conflict.columns(['owner', 'scope', 'subject']).doUpdateSet({ body }))
      .execute();
  }

  async remove(scope: Scope, subject: string): Promise<void> {
    const own = this.database.deleteFrom('budgets').where('owner', '=', this.owner);
    const { numDeletedRows } = await own.where('scope', '=', scope).where('subject', '=', subject).executeTakeFirst();
    if (!numDeletedRows) notFound('budget', subject);
  }
}
