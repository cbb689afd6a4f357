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
    await this.database
      .updateTable('test_cases')
      .set({ body: JSON.stringify(changed) })
      .where('owner', '=', this.owner)
      .where('id', '=', id)
      .execute();
    return { ...changed, id, createdAt };
  }

  async remove(flowId: string, id: string): Promise<void> {
    const cases = this.database.deleteFrom('test_cases').where('owner', '=', this.owner).where('flow_id', '=', flowId);
    if (!(await cases.where('id', '=', id).executeTakeFirst()).numDeletedRows) notFound('test case', id);
  }
}
