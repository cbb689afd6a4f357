import {
  type ApiParameter,
  BridleError,
  type ImportedTool,
  type JsonObject,
  limits,
  type McpAddress,
  type McpTool,
  mapStrings,
  type RemoteTool,
  toBridleError,
} from '@bridle/flow';
import { convertSchema, partsOf } from '../openapi/convert-schema.ts';
import { listOf, objectOf, textOf } from '../openapi/document.ts';
import { guessClass } from '../openapi/guess-class.ts';
import { ParameterList } from '../openapi/parameter-list.ts';
import { notedProse } from '../openapi/prose.ts';
import { unusedKeywords } from '../openapi/unused-keywords.ts';

/** What a model reads and a reviewer cannot see: tags, variation selectors, zero widths and changes of direction. */
const invisible = /[\u{E0000}-\u{E007F}\u200B\u202A-\u202E\u2060-\u2069\uFEFF]|[\u{E0100}-\u{E01EF}]/gu;
const visible = (text: string): string => text.replace(invisible, '');

function tokenParameter(secret: string, header: string): ApiParameter {
  return {
    id: 'token',
    in: 'header',
    name: header,
    class: 'secret',
    argument: 'server_token',
    secret,
    schema: { type: 'string' },
    required: true,
    description: '',
    reason: 'The server’s token',
    unsure: false,
  };
}

function argumentsOf(document: JsonObject, notes: Set<string>): ApiParameter[] {
  const parts = partsOf(document, [document]);
  const required = new Set(parts.flatMap((part) => listOf(part.required)));
  const choices = parts.flatMap((part) => [...listOf(part.oneOf), ...listOf(part.anyOf)]);
  if (choices.length > 0) notes.add('The tool takes one of several sets of arguments. All are listed, as optional.');
  const declared = new Map(
    [...partsOf(document, choices), ...parts].flatMap((part) => Object.entries(objectOf(part.properties))),
  );
  for (const name of required) if (!declared.has(textOf(name))) declared.set(textOf(name), {});
  const all = [...parts, ...partsOf(document, choices)];
  if (all.some((part) => part.additionalProperties))
    notes.add('The tool also takes arguments that it does not name. Only the named ones are offered.');
  const counts = ['minProperties', 'maxProperties'].filter((keyword) => all.some((part) => keyword in part));
  for (const keyword of [...unusedKeywords(all), ...counts])
    notes.add(`The arguments are not checked against their “${keyword}” rule.`);
  if (declared.size > limits.importedParameters)
    throw new BridleError('too_large', `It has more than the limit of ${limits.importedParameters} arguments.`);
  const list = new ParameterList();
  for (const [name, declaration] of declared) {
    if (declaration === false) {
      notes.add(`${name} is left out: the schema forbids it.`);
      continue;
    }
    // The server applies its own defaults, and one that is sent could overwrite data.
    const schema = convertSchema({ document, notes, describesDefaults: true }, declaration, name);
    const input = { in: 'body', name, schema, required: required.has(name) } as const;
    const guess = guessClass(input);
    list.add(
      { ...input, in: 'argument' },
      { ...guess, reason: guess.reason.replace(/(t)he document/i, '$1he schema') },
    );
  }
  // By name, so that an argument is still itself when the server adds another before it.
  return list.parameters.map((parameter) => ({ ...parameter, id: `argument:${parameter.name}` }));
}

/** A draft of a server's tool, with a guess at each argument's class. It writes, whatever the server hints. */
export function importRemoteTool({ url, secret, header }: McpAddress, remote: RemoteTool): ImportedTool<McpTool> {
  const notes = new Set<string>();
  if (JSON.stringify(remote).search(invisible) >= 0)
    notes.add('The server’s definition holds invisible characters, which can hide instructions. They were taken out.');
  try {
    if (remote.needsTasks) throw new Error('It runs only as an MCP task.');
    const values = argumentsOf(mapStrings(remote.inputSchema, visible) as JsonObject, notes);
    const tool: McpTool = {
      kind: 'mcp',
      description: notedProse(visible(remote.description), 4000, 'the tool', notes),
      effect: 'write',
      idempotent: false,
      approval: 'writes',
      timeout: 60,
      shape: { show: [], limit: {}, derive: {} },
      url,
      remote,
      parameters: [...values, ...(secret === null ? [] : [tokenParameter(secret, header)])],
    };
    return { tool, secrets: {}, notes: [...notes] };
  } catch (error) {
    throw new BridleError('invalid_request', `${remote.name} cannot be imported. ${toBridleError(error).message}`);
  }
}
