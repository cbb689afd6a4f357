import {
  type ApiParameter,
  addressOf,
  type ImportedTool,
  isSameJson,
  isServerToken,
  loosening,
  type McpTool,
} from '@bridle/flow';
import { importRemoteTool } from './import-remote-tool.ts';

/** An argument as it was `decided`, with what the server has changed between `was` and `is`. */
function merged(decided: ApiParameter, was: ApiParameter, is: ApiParameter): ApiParameter {
  const newer = <Key extends 'description' | 'required'>(key: Key): ApiParameter[Key] =>
    was[key] === is[key] ? decided[key] : is[key];
  const kept = { ...decided, description: newer('description'), required: newer('required') };
  if (isSameJson(was.schema, is.schema)) return kept;
  // Limits that a person set are never dropped for them.
  return isSameJson(was.schema, decided.schema)
    ? { ...kept, schema: is.schema, unsure: true, reason: 'The server changed what it takes' }
    : { ...kept, unsure: true, reason: 'The server changed what it takes. Your own constraints were kept' };
}

/** A server's new definition of a tool, with all that its reviewer decided about the old one and that still applies. */
export function keepDecisions(before: McpTool, imported: ImportedTool<McpTool>): ImportedTool<McpTool> {
  const { url, remote, description, effect, idempotent, approval, parameters: fresh } = imported.tool;
  if (before.remote.name !== remote.name) return imported;
  const guessed = importRemoteTool(addressOf(before), { ...before.remote, needsTasks: undefined }).tool;
  const [decisions, guesses] = [before, guessed].map(({ parameters }) => new Map(parameters.map((p) => [p.id, p])));
  const parameters = fresh.map((parameter) => {
    if (isServerToken(parameter)) return parameter;
    const [decided, was] = [decisions?.get(parameter.id), guesses?.get(parameter.id)];
    if (decided && was) return merged(decided, was, parameter);
    return { ...parameter, unsure: true, reason: `New on the server. ${parameter.reason}` };
  });
  const isRewritten = before.description !== guessed.description;
  const loosened = loosening(before.remote.annotations, remote.annotations);
  const guards = { effect, idempotent, approval: before.approval === 'always' ? 'always' : approval } as const;
  return {
    ...imported,
    tool: {
      ...before,
      url,
      remote,
      parameters,
      description: isRewritten ? before.description : description,
      ...(loosened && guards),
    },
    notes: [
      ...imported.notes,
      ...(loosened ? [`${loosened} So it counts as a write that needs approval, until you choose otherwise.`] : []),
    ],
  };
}
