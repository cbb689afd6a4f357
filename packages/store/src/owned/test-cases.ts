import type { CustomerTest } from '@bridle/api';
import { parseJson, type TestCase } from '@bridle/flow';
import { applyChanges, heldBy, holdFilesOf, releasing } from '../files/holds.ts';
import { newId } from '../ids.ts';
import { iso } from '../page.ts';
import { notFound, Owned } from './owned.ts';

export type KeptTestCase = TestCase & { id: string; createdAt: string };

/** The test cases of a workspace's flows. Each holds its own recording, and so outlives its run. */
export class TestCases extends Owned {
  /** The oldest first. */
  async list(flowId: string): Promise<KeptTestCase[]> {
    const cases = this.selectOwn('test_cases').selectAll();
    const rows = await cases.where('flow_id', '=', flowId).orderBy('created_at').orderBy('id').execute();
    return rows.map(({ id, body, created_at }) => ({ ...parseJson<TestCase>(body), id, createdAt: iso(created_at) }));
  }

  /** Those that were recorded for a customer, flow by flow. */
  async ofCustomer(customer: string): Promise<CustomerTest[]> {
    const rows = await this.selectOwn('test_cases')
      .innerJoin('flows', 'flows.id', 'test_cases.flow_id')
      .select(['test_cases.id', 'body', 'flows.name as flowName'])
      .select((row) => row.ref('flows.slug').$notNull().as('flow'))
      .where('customer', '=', customer)
      .orderBy('flows.slug')
      .orderBy('test_cases.created_at')
      .execute();
    return rows.map(({ body, ...row }) => ({ ...row, name: parseJson<TestCase>(body).name }));
  }

  async add(flow_id: string, testCase: TestCase): Promise<KeptTestCase> {
    const row = { id: newId('tst'), flow_id, customer: testCase.customer, created_at: Date.now() };
    const body = JSON.stringify(testCase);
    await this.insertOwn('test_cases', { ...row, body });
    await holdFilesOf(this.database, { owner: this.owner, id: row.id, flowId: flow_id }, body);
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
    const body = JSON.stringify(testCase);
    const row = await this.updateOwn('test_cases')
      .set({ body })
      .where('id', '=', id)
      .returning('flow_id')
      .executeTakeFirst();
    if (row) await holdFilesOf(this.database, { owner: this.owner, id, flowId: row.flow_id }, body);
  }

  async remove(flowId: string, id: string): Promise<void> {
    const cases = this.deleteOwn('test_cases').where('flow_id', '=', flowId);
    if (!(await cases.where('id', '=', id).executeTakeFirst()).numDeletedRows) notFound('test case', id);
    await applyChanges(this.database, (transaction) => releasing(transaction, heldBy([id])));
  }
}
