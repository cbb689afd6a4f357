import { z } from 'zod';
import { type FlowFile, startOf } from '../flow-file.ts';
import { anyJson, asText, isJsonObject, type Json, type JsonObject, type JsonSchema } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import { compileTemplate } from '../templates/template.ts';
import { defineNode, stepPolicy } from './node-spec.ts';
import { errorPort, mainPort } from './ports.ts';

const messageOnly: JsonSchema = { properties: { message: { type: 'string' } }, required: ['message'] };

function inputSchemaOf(flow: FlowFile | undefined): Json | undefined {
  return flow && startOf(flow)?.config.input;
}

/** What a model fills of a flow's input: its schema's fields, less those that the author sets. */
function contractOf(called: FlowFile | undefined, fixed: Json | undefined): JsonSchema {
  const input = inputSchemaOf(called);
  const {
    properties,
    required = [],
    $defs,
  } = isJsonObject(input) && isJsonObject(input.properties) ? input : messageOnly;
  const isOpen = (name: Json): boolean => !(isJsonObject(fixed) && Object.hasOwn(fixed, asText(name)));
  return {
    type: 'object',
    properties: Object.fromEntries(Object.entries(properties as JsonSchema).filter(([name]) => isOpen(name))),
    required: (required as Json[]).filter(isOpen),
    additionalProperties: false,
    ...($defs !== undefined && { $defs }),
  };
}

/** The fields that a flow's schema requires, has no default for, and `given` lacks. */
function requiredOf(called: FlowFile, given: JsonObject): string[] {
  const schema = inputSchemaOf(called);
  const required = readPath(schema ?? null, ['required']);
  return (Array.isArray(required) ? required.map(asText) : []).filter(
    (name) => !Object.hasOwn(given, name) && readPath(schema ?? null, ['properties', name, 'default']) === undefined,
  );
}

/** The fields of `given` that a flow's schema does not list, if it lists any. */
function undeclaredIn(called: FlowFile | undefined, given: JsonObject): string[] {
  const properties = readPath(inputSchemaOf(called) ?? null, ['properties']);
  return isJsonObject(properties) ? Object.keys(given).filter((name) => !Object.hasOwn(properties, name)) : [];
}

export const subFlow = defineNode({
  title: 'Flow',
  description: 'Calls the live version of another flow: as a step, or when an agent asks.',
  icon: 'workflow',
  doesWork: true,
  isCallable: true,
  config: z.strictObject({
    flow: z.string().min(1, 'Choose a published flow').meta({ title: 'Flow', widget: 'flow' }),
    input: anyJson.optional().meta({
      title: 'Input',
      description: 'On an agent, the fields that you set. The model fills the rest.',
      widget: 'value',
    }),
    description: z
      .string()
      .max(4000)
      .optional()
      .meta({ title: 'Description', description: 'What the model is told.', whenCalled: true }),
    ...stepPolicy,
  }),
  initial: { flow: '' },
  ports: () => [mainPort, errorPort],
  face: ({ flow }) => ({ summary: asText(flow) }),
  plan({ flow: slug, input = {}, description }, check) {
    const called = check.flows?.(slug);
    if (check.flows && !called) check.error('unknown_flow', ['flow'], `There is no published flow "${slug}".`);
    if (check.attached && !isJsonObject(input)) {
      check.error('invalid_config', ['input'], 'On an agent, this must be an object of the fields that you set.');
    }
    const missing = isJsonObject(input) && !check.attached && called ? requiredOf(called, input) : [];
    if (missing.length > 0) check.warn('missing_input', ['input'], `"${slug}" requires ${missing.join(', ')}.`);
    const unknown = isJsonObject(input) ? undeclaredIn(called, input) : [];
    if (missing.length === 0 && unknown.length > 0)
      check.warn('unknown_input', ['input'], `The input of "${slug}" has no ${unknown.join(', ')}.`);
    const told = description || called?.description || called?.name || slug;
    return {
      slug,
      input: check.template(() => compileTemplate(input, ['input'])),
      definition: check.attached
        ? { name: check.nodeId, description: told, parameters: contractOf(called, input) }
        : undefined,
    };
  },
});
