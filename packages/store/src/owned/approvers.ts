import { BridleError } from '@bridle/flow';
import { inTransaction } from '../transaction.ts';
import type { StoredFlow } from './flows.ts';
import { Owned } from './owned.ts';

/** The people whom a flow names to decide its proposals. */
export class Approvers extends Owned {
  /** Their addresses, in order. */
  async list(flow: StoredFlow): Promise<string[]> {
    const rows = await this.database
      .selectFrom('flow_approvers')
      .innerJoin('flows', 'flows.id', 'flow_id')
      .innerJoin('user', 'user.id', 'approver')
      .select('email')
      .where('flows.owner', '=', this.owner)
      .where('flow_id', '=', flow.id)
      .orderBy('email')
      .execute();
    return rows.map(({ email }) => email);
  }

  /** The slugs of the flows that name any. */
  async flowsWithAny(): Promise<Set<string | null>> {
    const flows = this.selectOwn('flows').innerJoin('flow_approvers', 'flow_id', 'flows.id');
    return new Set((await flows.select('slug').execute()).map(({ slug }) => slug));
  }

  /** Changes nothing unless every address is another account's. */
  replace(flow: StoredFlow, emails: string[]): Promise<void> {
    return inTransaction(this.database, async (transaction) => {
      await transaction.deleteFrom('flow_approvers').where('flow_id', '=', flow.id).execute();
      for (const email of new Set(emails)) {
        const user = await transaction.selectFrom('user').select('id').where('email', '=', email).executeTakeFirst();
        if (!user)
          throw new BridleError('invalid_request', `There is no account for ${email}. An admin can invite it.`);
        const member = await transaction
          .selectFrom('members')
          .select('role')
          .where('owner', '=', this.owner)
          .where('user_id', '=', user.id)
          .executeTakeFirst();
        if (member?.role === 'owner')
          throw new BridleError('invalid_request', `${email} owns this flow, and can always decide its proposals.`);
        await transaction.insertInto('flow_approvers').values({ flow_id: flow.id, approver: user.id }).execute();
      }
    });
  }
}
