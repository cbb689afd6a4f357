import { z } from 'zod';
import { sortingKeys } from '../../../json/difference.ts';
import { isJsonObject, type Json, type JsonObject } from '../../../json/json.ts';
import { loosening } from './loosening.ts';
import type { RemoteTool, ToolListing } from './mcp-tool.ts';

/** How a server's tool now differs from the one that was reviewed. */
export const drift = z.object({
  removed: z.boolean(),
  changes: z.array(z.string()),
  loosened: z.string().optional().describe('How its hints allow it more. Every call then waits for a person.'),
});
export type Drift = z.output<typeof drift>;

/** JSON with its keys in order, since a server may list them in any. */
function spelled(value: Json | undefined): string {
  return JSON.stringify(value, sortingKeys) ?? 'nothing';
}

function change(what: string, before: Json | undefined, after: Json | undefined): string[] {
  const [was, is] = [spelled(before), spelled(after)];
  return was === is ? [] : [`${what}: ${was} → ${is}`];
}

const hintLabels = new Map([
  ['readOnlyHint', 'Only reads'],
  ['destructiveHint', 'May destroy data'],
  ['idempotentHint', 'Safe to repeat'],
  ['openWorldHint', 'Reaches beyond its own system'],
  ['title', 'Title'],
]);

function hintChanges(before: JsonObject = {}, after: JsonObject = {}): string[] {
  const said = (value: Json | undefined): string =>
    value === undefined ? 'not said' : typeof value === 'boolean' ? (value ? 'yes' : 'no') : spelled(value);
  return Object.keys({ ...before, ...after })
    .filter((hint) => said(before[hint]) !== said(after[hint]))
    .map((hint) => `${hintLabels.get(hint) ?? hint}: ${said(before[hint])} → ${said(after[hint])}`);
}

/** Each argument's schema, and apart from those whatever else the input's schema says. */
function partsOf({ properties, required, $schema: _, ...rest }: JsonObject): [Map<string, JsonObject>, JsonObject] {
  const needed = new Set(Array.isArray(required) ? required : []);
  const named = Object.entries(isJsonObject(properties) ? properties : {}).map(
    ([name, schema]): [string, JsonObject] => [name, { schema, required: needed.has(name) }],
  );
  return [new Map(named), rest];
}

/** What differs between two of a server's definitions of a tool, a line each. */
export function describeRemoteChanges(before: RemoteTool, after: RemoteTool): string[] {
  const [[was, restBefore], [is, restAfter]] = [partsOf(before.inputSchema), partsOf(after.inputSchema)];
  return [
    ...change('Description', before.description, after.description),
    ...[...was.keys()].filter((name) => !is.has(name)).map((name) => `Removed the argument ${name}`),
    ...[...is].flatMap(([name, { schema, required }]) => {
      const old = was.get(name);
      const need = required ? 'required' : 'optional';
      if (!old) return [`Added the ${need} argument ${name}: ${spelled(schema)}`];
      return [
        ...change(`Argument ${name}`, old.schema, schema),
        ...(old.required === required ? [] : [`Argument ${name} is now ${need}`]),
      ];
    }),
    ...change('Input', restBefore, restAfter),
    ...change('Output', before.outputSchema, after.outputSchema),
    ...hintChanges(before.annotations, after.annotations),
    ...change('Runs only as a task', before.needsTasks ?? false, after.needsTasks ?? false),
  ];
}

/** Undefined if two definitions of a tool say the same. */
export function driftBetween(before: RemoteTool, after: RemoteTool): Drift | undefined {
  const changes = describeRemoteChanges(before, after);
  const loosened = loosening(before.annotations, after.annotations);
  return changes.length > 0 ? { removed: false, changes, ...(loosened && { loosened }) } : undefined;
}

/** Undefined while the server still lists the tool as it was reviewed. */
export function driftFrom(reviewed: RemoteTool, { tools, unusable }: ToolListing): Drift | undefined {
  const current = tools.find(({ name }) => name === reviewed.name);
  const fault = !current && unusable.find(({ name }) => name === reviewed.name);
  if (fault) return { removed: false, changes: [`Its definition is not valid any more. ${fault.reason}`] };
  return current ? driftBetween(reviewed, current) : { removed: true, changes: [] };
}

/** What the owner of a flow is told of a tool that has drifted. */
export function describeDrift(tool: string, { removed, loosened }: Drift): string {
  const meanwhile = loosened
    ? `${loosened} Every call waits for a person.`
    : 'The model is still told the reviewed definition.';
  return removed
    ? `The MCP server of ${tool} no longer lists it, so its calls are likely to fail.`
    : `The MCP server of ${tool} has changed it since this version was reviewed. ${meanwhile} Review the change under Tools, and use the new version.`;
}
