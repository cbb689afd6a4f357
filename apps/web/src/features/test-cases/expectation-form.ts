import { type Expectation, isJsonObject, type Json, parseForeignJson } from '@bridle/flow';

/** An expectation while it is edited. What is switched off keeps its text, in case it is switched on again. */
export interface ExpectationForm {
  status: Expectation['status'];
  /** These two are not checked while they are empty. */
  responds: string;
  error: string;
  checksOutput: boolean;
  output: string;
  checksCalls: boolean;
  calls: { node: string; arguments: string }[];
}

const indented = (value: Json): string => JSON.stringify(value, null, 2);

/** An expectation as text to edit. */
export function formOf({ status, responds, error = '', output, calls }: Expectation): ExpectationForm {
  return {
    status,
    responds: String(responds ?? ''),
    error,
    checksOutput: output !== undefined,
    output: output === undefined ? '' : indented(output),
    checksCalls: calls !== undefined,
    calls: (calls ?? []).map((call) => ({ node: call.node, arguments: indented(call.arguments) })),
  };
}

function readStatus(text: string): number {
  if (/^[2-5]\d\d$/.test(text)) return Number(text);
  throw new Error('The HTTP status must be a number from 200 to 599.');
}

function readCall(call: ExpectationForm['calls'][number], index: number): NonNullable<Expectation['calls']>[number] {
  const node = call.node.trim();
  if (!node) throw new Error(`Call ${index + 1} needs the id of its node.`);
  const subject = `What call ${index + 1} (${node}) sends`;
  const sent = parseForeignJson(call.arguments, subject);
  if (!isJsonObject(sent)) throw new Error(`${subject} must be a JSON object.`);
  return { node, arguments: sent };
}

/** Reads the form. An error names the field and the cause. */
export function expectationOf(form: ExpectationForm): Expectation {
  return {
    status: form.status,
    responds: form.responds.trim() ? readStatus(form.responds.trim()) : undefined,
    error: (form.status === 'failed' && form.error.trim()) || undefined,
    output: form.checksOutput ? parseForeignJson(form.output, 'The expected output') : undefined,
    calls: form.checksCalls ? form.calls.map(readCall) : undefined,
  };
}
