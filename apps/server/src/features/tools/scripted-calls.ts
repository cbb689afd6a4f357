import {
  copyJson,
  type FlowFile,
  type FlowProblem,
  isJsonObject,
  type Json,
  type JsonSchema,
  mapValues,
  type PlanOf,
  type ScriptedTurn,
  type ToolCatalog,
  validateFlow,
} from '@bridle/flow';
import { checkValue, dropOptionalNulls } from '@bridle/flow/schema';

const hasTemplate = (value: Json | undefined): boolean => /\{[{%]/.test(JSON.stringify(value) ?? '');

/** Why the gate would refuse a scripted call. What a template gives is not known yet, so only its name is checked. */
function callFault(contract: JsonSchema, written: Json): string | undefined {
  if (!isJsonObject(written)) return undefined;
  const properties = mapValues(isJsonObject(contract.properties) ? contract.properties : {}, (schema, name) =>
    hasTemplate(written[name]) ? {} : schema,
  );
  // Checking puts the defaults in.
  const given = copyJson(written);
  dropOptionalNulls(contract, given);
  return checkValue({ ...contract, properties }, given, 'arguments');
}

/** The calls of these tool nodes, in the scripts that agents play, that do not fit their tool. */
export function scriptProblems(file: FlowFile, tools: ToolCatalog, toolNodes: readonly string[]): FlowProblem[] {
  const { plans } = validateFlow(file, { tools });
  const isPlayed = (id: string): boolean =>
    Boolean((plans.get(id)?.plan as PlanOf<'agent'> | undefined)?.script.length);
  return file.nodes
    .filter(({ id, kind }) => kind === 'agent' && isPlayed(id))
    .flatMap(({ id, config }) =>
      (config.script as ScriptedTurn[]).flatMap(({ calls = [] }, turn) =>
        calls.flatMap(({ tool, arguments: written = {} }): FlowProblem[] => {
          const binding = toolNodes.includes(tool) ? (plans.get(tool)?.plan as PlanOf<'tool'> | undefined) : undefined;
          const fault = binding?.definition && callFault(binding.definition.parameters, written);
          if (!fault) return [];
          const detail = `Turn ${turn + 1} of its script calls ${tool} with what it does not take. ${fault}`;
          return [{ severity: 'error', code: 'invalid_arguments', node: id, detail }];
        }),
      ),
    );
}
