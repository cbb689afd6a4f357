import { type Expectation, isJsonObject, type Json, parseForeignJson } from '@bridle/flow';

/** An expectation while it is edited. What is switched off keeps its text, in case it is switched on again. */
export interface ExpectationForm {
  status: Expectation['status'];
  checksOutput: boolean;
  output: string;
  checksCalls: boolean;
  calls: { node: string; arguments: string }[];
}

const indented = (value: Json): string => JSON.stringify(value, null, 2);

/** An expectation as text to edit. */
export function formOf({ status, output, calls }: Expectation): ExpectationForm {
  return {
    status,
    checksOutput: output !== undefined,
    output: output === undefined ? '' : indented(output),
    checksCalls: calls !== undefined,
    calls: (calls ?? []).map((call) => ({ node: call.node, arguments: indented(call.arguments) })),
  };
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
    output: form.checksOutput ? parseForeignJson(form.output, 'The expected output') : undefined,
    calls: form.checksCalls ? form.calls.map(readCall) : undefined,
  };
}
