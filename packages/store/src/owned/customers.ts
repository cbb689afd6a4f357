import type { CustomerSummary } from '@bridle/api';
import { type JsonObject, parseJson, yieldToEventLoop } from '@bridle/flow';
import type { Customer } from '@bridle/tools';
import { contains, iso, type Page, type PageRequest, readPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { notFound } from './owned.ts';
import { Sealed } from './sealed.ts';

type Row = Tables['customers'];

/** A workspace's customers, whose fields are encrypted together. */
export class Customers extends Sealed {
  protected readonly table = 'customers';

  async list(request: PageRequest & { q?: string }): Promise<Page<CustomerSummary>> {
    const rows = this.selectOwn('customers')
      .selectAll()
      .where('name', '>', request.cursor ?? '')
      .where(contains('name', request.q ?? ''))
      .orderBy('name');
    return readPage(rows, request, 'name', (row) => customerSummary(row.name, this.#open(row)));
  }

  /** With the values in the clear. */
  async open(id: string): Promise<Customer | undefined> {
    const row = await this.selectOwn('customers').selectAll().where('name', '=', id).executeTakeFirst();
    return row && this.#open(row);
  }

  /** Every customer, with the values in the clear. */
  async *all(): AsyncGenerator<Customer & { id: string }> {
    const customers = this.selectOwn('customers').selectAll();
    for (let after: string | undefined = ''; after !== undefined; await yieldToEventLoop()) {
      const rows: Row[] = await customers.where('name', '>', after).orderBy('name').limit(500).execute();
      for (const row of rows) yield { ...this.#open(row), id: row.name };
      after = rows.at(-1)?.name;
    }
  }

  /** Stores what `change` makes of the stored fields. Storing the same values again is no change. */
  update(id: string, change: (stored: JsonObject | undefined) => JsonObject): Promise<CustomerSummary> {
    return inTransaction(this.database, async (transaction) => {
      const customers = new Customers(transaction, this.owner, this.sealer);
      const stored = await customers.open(id);
      const fields = change(stored?.fields);
      if (stored && JSON.stringify(stored.fields) === JSON.stringify(fields)) return customerSummary(id, stored);
      const revision = Math.max(Date.now(), (stored?.revision ?? 0) + 1);
      const sealed_fields = this.sealer.seal(JSON.stringify(fields), this.place(id, null));
      await customers.upsertOwn('customers', { name: id }, { sealed_fields, updated_at: revision });
      return customerSummary(id, { fields, revision });
    });
  }

  /** The names of the fields that prompts and templates may read of every customer, in order. */
  async visibleFields(): Promise<string[]> {
    return (await this.selectOwn('visible_fields').select('name').execute()).map(({ name }) => name).sort();
  }

  async showField(name: string): Promise<void> {
    await this.insertOwn('visible_fields', { name });
  }

  async hideField(name: string): Promise<void> {
    const rows = this.deleteOwn('visible_fields').where('name', '=', name);
    if (!(await rows.executeTakeFirst()).numDeletedRows) notFound('visible field', name);
  }

  #open({ name, sealed_fields, updated_at }: Row): Customer {
    return {
      fields: parseJson<JsonObject>(this.sealer.open(sealed_fields, this.place(name, null))),
      revision: updated_at,
    };
  }
}

export function customerSummary(id: string, { fields, revision }: Customer): CustomerSummary {
  return { id, fields: Object.keys(fields), updatedAt: iso(revision) };
}
