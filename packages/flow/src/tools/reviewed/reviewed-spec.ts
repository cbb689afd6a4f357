import { takesFiles } from '../../files/file-value.ts';
import type { Json, JsonSchema } from '../../json/json.ts';
import type { KindSpec } from '../kinds/tool-kind.ts';
import { type ApiParameter, protectedReference } from './api-parameter.ts';
import type { ReviewedParts } from './settings.ts';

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

/** An address without its scheme and query. */
export function briefUrl(url: string): string {
  return url.replace(/^https?:\/\/|\?.*/gs, '');
}

/** A value to start from in a test call, since a published version keeps no example. */
function blankValue({ type, default: usual, enum: choices, minimum = 1 }: JsonSchema): Json {
  const blanks: Record<string, Json> = { integer: minimum, number: minimum, boolean: false, array: [], object: {} };
  return usual ?? (Array.isArray(choices) ? choices[0] : undefined) ?? blanks[String(type)] ?? '';
}

/** What a reviewer's decisions say of a tool. */
export function reviewedSpec(tool: ReviewedParts): Omit<KindSpec, 'summary'> {
  const { description, parameters, effect, timeout, approval, idempotent, shape } = tool;
  const examples = parameters
    .filter(({ class: kind, required, example }) => kind === 'ai' && (required || example !== undefined))
    .filter(({ schema }) => !takesFiles(schema))
    .map(({ argument, example, schema }) => [argument, example === undefined ? blankValue(schema) : example]);
  return {
    description,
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
  };
}
