import { hasPermission, type Principal, personOf } from '@bridle/api';
import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { isOfRunOpenTo } from './personal.ts';

// Conditions on a row of `approvals`, which say who may see and decide it.

type Condition = RawBuilder<SqlBool>;

const isOfSubFlow: Condition = sql`(approvals.sub_flow_ids is not null
  and approvals.sub_flow_ids like '%' || named.flow_id || '%')`;

/** The rows of `flow_approvers` that hold for it. A sub-flow's come first, or calling a flow would get round them. */
const itsApprovers = sql`select 1 from flow_approvers as named where (${isOfSubFlow} or (
  named.flow_id = approvals.flow_id and not exists (select 1 from flow_approvers as named where ${isOfSubFlow})))`;

/** An unknown outcome is settled by looking into the workspace's systems, so it is not put to approvers. */
const isProposal: Condition = sql`approvals.kind = 'approval'`;

/** Whether to ask what a person may decide, or what they may look back on. */
export type Purpose = 'decide' | 'review';

function namesThem(reader: Principal): Condition {
  return sql`exists (${itsApprovers} and named.approver = ${personOf(reader).id})`;
}

/** Of the history, an approver sees their own answers alone: not those of a removed account that had their address. */
function asApprover(reader: Principal, purpose: Purpose): Condition {
  if (purpose === 'decide') return isProposal;
  const { email } = personOf(reader);
  return sql`${isProposal} and approvals.decided_by = ${email}
    and not exists (select 1 from removed_people where email = ${email} and removed_at >= approvals.decided_at)`;
}

/** Of the questions in the reader's workspace. Where a flow names approvers, only they and owners decide. */
export function asMember(reader: Principal, purpose: Purpose): Condition {
  const isEditor = hasPermission(reader, 'edit');
  // A chat's proposals are for its person, who must be able to resume it.
  const chatter = isEditor ? personOf(reader).id : undefined;
  const conditions: Condition[] = [
    sql`(approvals.flow_id is not null or ${isOfRunOpenTo('approvals.run_id', chatter)})`,
  ];
  if (!hasPermission(reader, purpose === 'decide' ? 'manage' : 'read'))
    conditions.push(sql`(not exists (${itsApprovers}) or ${namesThem(reader)})`);
  if (!isEditor) conditions.push(asApprover(reader, purpose));
  return sql`(${sql.join(conditions, sql` and `)})`;
}

/** Of the questions in other workspaces. */
export function asGuest(reader: Principal, purpose: Purpose): Condition {
  return sql`(${asApprover(reader, purpose)} and ${namesThem(reader)})`;
}
