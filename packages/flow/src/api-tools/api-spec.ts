import type { Json, JsonSchema } from '../json/json.ts';
import type { ReviewedTool } from '../mcp-tools/mcp-tool.ts';
import type { ToolSpec } from '../tools/tool-spec.ts';
import type { ApiParameter } from './api-tool.ts';
import { fillRequest, importedText } from './fill-request.ts';

/** Where a secret or customer parameter's value comes from, as a template would name it. */
export function protectedReference({ class: kind, secret, field }: ApiParameter): [string, string] | undefined {
  if (kind === 'secret') return ['secrets', secret ?? ''];
  return kind === 'customer' ? ['customer', field ?? ''] : undefined;
}

/** The AI-fillable parameters and nothing else. No example is in it: those were somebody's data. */
function argumentsSchema(parameters: readonly ApiParameter[]): JsonSchema {
  const open = parameters.filter((parameter) => parameter.class === 'ai');
  const described = ({ schema, description }: ApiParameter): JsonSchema =>
    description ? { ...schema, description } : schema;
  return {
    type: 'object',
    properties: Object.fromEntries(open.map((parameter) => [parameter.argument, described(parameter)])),
    required: open.filter(({ required, schema }) => required && !('default' in schema)).map(({ argument }) => argument),
    additionalProperties: false,
  };
}

/** Such as `GET api.example.com/orders/{order_id}`, or `search mcp.example.com/mcp`. */
export function requestLine(tool: ReviewedTool): string {
  const brief = (url: string): string => url.replace(/^https?:\/\/|\?.*/gs, '');
  if (tool.kind === 'mcp') return `${tool.remote.name} ${brief(tool.url)}`;
  const { url } = fillRequest(
    { ...tool, request: { ...tool.request, headers: [], body: undefined, multipart: undefined } },
    {
      slot: (slot, parameter) =>
        parameter.class === 'fixed' ? importedText(slot, parameter) : `{${parameter.argument}}`,
      base64: String,
    },
  );
  return `${tool.request.method} ${brief(url)}`;
}

/** A value to start from in a test call, since a published version keeps no example. */
function blankValue({ type, default: usual, enum: choices, minimum = 1 }: JsonSchema): Json {
  const blanks: Record<string, Json> = { integer: minimum, number: minimum, boolean: false, array: [], object: {} };
  return usual ?? (Array.isArray(choices) ? choices[0] : undefined) ?? blanks[String(type)] ?? '';
}

export function reviewedSpec(name: string, tool: ReviewedTool): ToolSpec {
  const { description, parameters, effect, timeout, approval, idempotent, shape } = tool;
  const examples = parameters
    .filter(({ class: kind, required, example }) => kind === 'ai' && (required || example !== undefined))
    .map(({ argument, example, schema }) => [argument, example === undefined ? blankValue(schema) : example]);
  return {
    name,
    title: tool.kind === 'mcp' ? 'MCP' : 'API',
    description,
    icon: tool.kind === 'mcp' ? 'plug' : 'globe',
    parameters: argumentsSchema(parameters),
    credits: 1,
    timeout,
    approval,
    idempotent,
    shape,
    reaches: 'hosts',
    injected: parameters.flatMap((parameter) => {
      const reference = protectedReference(parameter);
      return reference ? [{ reference, name: parameter.name }] : [];
    }),
    example: Object.fromEntries(examples),
    effect: () => effect,
    summary: () => requestLine(tool),
  };
}
