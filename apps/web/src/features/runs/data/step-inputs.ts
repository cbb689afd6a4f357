import {
  compileTemplate,
  type FlowNode,
  formatPath,
  ITEM,
  isJsonObject,
  type Json,
  type JsonObject,
  orUndefined,
  type Path,
  type RunState,
  referencesIn,
  type Step,
  specOf,
  stringsIn,
} from '@bridle/flow';
import { isWithin, valueAt } from '../../flow/draft/config-paths.ts';
import { ownId } from '../levels/ran-flows.ts';
import { childrenOf, parentOf } from '../levels/step-tree.ts';

/** The nodes of a run, by the names that its steps give them. */
export type RanNodes = ReadonlyMap<string, FlowNode>;

/** The settings that are Liquid without braces, and those that a container fills from its own passes. */
const conditions = ['when', 'where'];
const ofBody = ['result', 'until'];

export function outputOf({ error, value }: Step): Json | undefined {
  return error ? { error: { ...error } } : value;
}

/** What a step's templates could read, as far as the journal has it. */
function valuesAt(run: RunState, step: Step, nodes: RanNodes): JsonObject {
  const outer = parentOf(run.steps, step);
  const values: JsonObject = outer && step.pass !== undefined ? valuesAt(run, outer, nodes) : {};
  if (outer && step.pass !== undefined) {
    const items = orUndefined(() =>
      compileTemplate(nodes.get(outer.node)?.config.items ?? null, []).fill({ values, now: outer.start }),
    );
    const [item, previous] = [valueAt(items, [step.pass]), valueAt(outer.value, [step.pass - 1])];
    values[ownId(outer.node)] = { index: step.pass, ...(items ? { item } : { previous }) } as JsonObject;
  }
  for (const other of childrenOf(run.steps, step.parent)) {
    const value = other.pass === step.pass && other !== step ? outputOf(other) : undefined;
    if (value === undefined) continue;
    values[ownId(other.node)] = value;
    if (specOf(nodes.get(other.node)?.kind ?? '')?.isEntry) values.input = value;
  }
  return values;
}

function pathsReadBy({ kind, config }: FlowNode): Path[] {
  return [...stringsIn(config)].flatMap(([place, text]) => {
    if (specOf(kind)?.passFields && ofBody.includes(String(place[0]))) return [];
    const source = conditions.includes(String(place.at(-1))) && !text.includes('{{') ? `{{ ${text} }}` : text;
    return (orUndefined(() => referencesIn(source)) ?? [])
      .filter(([root]) => root !== ITEM || place[0] !== 'steps')
      .map((path) => (path.includes(null) ? path.slice(0, path.indexOf(null)) : path) as Path);
  });
}

/** The data that a step read, each part under the name that its templates use. Secrets are in no run. */
export function inputsOf(run: RunState, step: Step, nodes: RanNodes): JsonObject {
  const node = nodes.get(step.node);
  if (step.type !== 'node' || !node) return step.asked === undefined ? {} : { arguments: step.asked };
  if (specOf(node.kind)?.isEntry) return step.parent === undefined ? { input: run.input } : {};
  const values = valuesAt(run, step, nodes);
  // Of `orders.size` or `orders.first.id`, it is the list that is shown.
  const paths = pathsReadBy(node).map((path) => {
    const end = path.findIndex((_, index) => !isJsonObject(valueAt(values, path.slice(0, index))));
    return end < 0 ? path : path.slice(0, end);
  });
  const outermost = paths.filter((path) => !paths.some((other) => other.length < path.length && isWithin(path, other)));
  return Object.fromEntries(
    outermost.flatMap((path) => {
      const value = path.length > 0 ? valueAt(values, path) : undefined;
      return value === undefined ? [] : [[formatPath(path), value]];
    }),
  );
}
