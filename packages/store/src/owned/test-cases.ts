import type { CustomerTest } from '@bridle/api';
import { parseJson, type TestCase } from '@bridle/flow';
import { newId } from '../ids.ts';
import { iso } from '../page.ts';
import { notFound, Owned } from './owned.ts';

export type KeptTestCase = TestCase & { id: string; createdAt: string };

/** The test cases of an account's flows. Each holds its own recording, and so outlives its run. */
export class TestCases extends Owned {
  /** The oldest first. */
  async list(flowId: string): Promise<KeptTestCase[]> {
    const cases = this.database.selectFrom('test_cases').selectAll().where('owner', '=', this.owner);
    const rows = await cases.where('flow_id', '=', flowId).orderBy('created_at').orderBy('id').execute();
    return rows.map(({ id, body, created_at }) => ({ ...parseJson<TestCase>(body), id, createdAt: iso(created_at) }));
  }

  /** Those that were recorded for a customer, flow by flow. */
  async ofCustomer(customer: string): Promise<CustomerTest[]> {
    const rows = await this.database
      .selectFrom('test_cases')
      .innerJoin('flows', 'flows.id', 'test_cases.flow_id')
      .select(['test_cases.id', 'body', 'flows.name as flowName'])
      .select((row) => row.ref('flows.slug').$notNull().as('flow'))
      .where('test_cases.owner', '=', this.owner)
      .where('customer', '=', customer)
      .orderBy('flows.slug')
      .orderBy('test_cases.created_at')
      .execute();
    return rows.map(({ body, ...row }) => ({ ...row, name: parseJson<TestCase>(body).name }));
  }

  async add(flow_id: string, testCase: TestCase): Promise<KeptTestCase> {
    const row = { id: newId('tst'), owner: this.owner, flow_id, customer: testCase.customer, created_at: Date.now() };
    await this.database
      .insertInto('test_cases')
      .values({ ...row, body: JSON.stringify(testCase) })
      .execute();
    return { ...testCase, id: row.id, createdAt: iso(row.created_at) };
  }

  async update(flowId: string, id: string, changes: Partial<Pick<TestCase, 'name' | 'expect'>>): Promise<KeptTestCase> {
    const {
      id: _,
      createdAt,
      ...stored
    } = (await this.list(flowId)).find((kept) => kept.id === id) ?? notFound('test case', id);
    const changed = { ...stored, ...changes };
    await this.replace(id, changed);
    return { ...changed, id, createdAt };
  }

  async replace(id: string, testCase: TestCase): Promise<void> {
    await this.database
      .updateTable('test_cases')
      .set({ body: JSON.stringify(testCase) })
      .where('owner', '=', this.owner)
      .where('id', '=', id)
      .execute();
  }

  async remove(flowId: string, id: string): Promise<void> {
    const cases = this.database.deleteFrom('test_cases').where('owner', '=', this.owner).where('flow_id', '=', flowId);
    if (!(await cases.where('id', '=', id).executeTakeFirst()).numDeletedRows) notFound('test case', id);
  }
}
