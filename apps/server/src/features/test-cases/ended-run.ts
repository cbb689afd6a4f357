import { recordRun } from '@bridle/engine';
import { BridleError, ERASED, foldEvents, hasEnded, type RunState, type TestCase } from '@bridle/flow';
import type { RunRecord } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { answeredStatus, callsOf } from './expectations.ts';

export interface EndedRun {
  record: RunRecord;
  state: RunState;
}

/** A run of this flow, or of any, that another can be based on. */
export async function endedRun({ principal, data: { runs } }: Scope, id: string, slug?: string): Promise<EndedRun> {
  const record = await runs.seenBy(principal).get(id);
  const { flow, status, summary } = record.summary;
  const refuse = (why: string): never => {
    throw new BridleError('unusable_run', `The run ${id} ${why}.`);
  };
  if (flow === null) refuse('belongs to no flow that still exists');
  if (slug !== undefined && flow !== slug) refuse('is of another flow');
  if (!hasEnded(status)) refuse('has not ended');
  if (summary === ERASED) refuse('was erased');
  return { record, state: foldEvents(await runs.events(record)) };
}

/** A run as a test case that expects the same again. */
export async function asTestCase(
  { services, principal }: Scope,
  { record, state }: EndedRun,
  name: string,
): Promise<TestCase> {
  const { input, requestContext, status, output } = state;
  const program = await services.library.compiled(principal.workspace, record);
  const responds = answeredStatus(state);
  const variables = { ...program.variables, ...requestContext.variables };
  return {
    name,
    input,
    circumstances: {
      ...requestContext,
      variables: Object.keys(variables).length > 0 ? variables : undefined,
      ...(program.readsLastSuccess && { lastSuccessAt: state.lastSuccessAt }),
    },
    customer: record.summary.customer,
    expect: {
      status: status === 'succeeded' ? status : 'failed',
      responds,
      error: responds ? undefined : state.error?.code,
      output,
      calls: callsOf(state),
    },
    recording: recordRun(record.summary.id, state, program),
  };
}
