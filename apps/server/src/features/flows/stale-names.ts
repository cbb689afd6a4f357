import {
  answerOrigins,
  calledFlows,
  type FlowFile,
  Graph,
  isAt,
  isJsonObject,
  type Json,
  type Origin,
  originAt,
  picksItem,
  portsOf,
  propertiesOf,
  type Reference,
  readPath,
  renameInFlow,
  replacedFields,
  specOf,
  startOf,
} from '@bridle/flow';

/** Live files, by slug. */
type Files = ReadonlyMap<string, FlowFile>;

/** The fields that a value has, or the cases or tools that it may name, as far as the files say. */
function namesAt(origin: Origin, flow: FlowFile, files: Files, callers: string[] = []): string[] | undefined {
  const [id, ...path] = origin.reference ?? [];
  const node = flow.nodes.find((other) => other.id === id);
  if (!node) return undefined;
  if (isAt(origin, [node.id, 'port']) && node.kind === 'branch') return portsOf(node).map((port) => port.id);
  if (isAt(origin, [node.id, 'calls', null, 'tool']) && node.kind === 'agent')
    return new Graph(flow).calleesOf(node.id).map(({ id }) => id);
  const [slug = ''] = calledFlows({ nodes: [node] });
  const called = files.get(slug);
  if (called && !callers.includes(slug)) {
    const answers = answerOrigins(called).map((answer) => originAt(answer, path));
    const distinct = new Map(answers.map((answer) => [JSON.stringify(answer.reference), answer]));
    const known = [...distinct.values()].map((answer) => namesAt(answer, called, files, [...callers, slug]));
    return known.some(Boolean) ? known.flatMap((names) => names ?? []) : undefined;
  }
  const described = specOf(node.kind)?.describes?.(node.config, path, false);
  if (!described) return undefined;
  const fields =
    'schema' in described
      ? propertiesOf(readPath(described.schema ?? null, described.path.flatMap(stepInSchema)))
      : readPath(described.template ?? null, described.path.map(String));
  return isJsonObject(fields) ? Object.keys(fields) : undefined;
}

function stepInSchema(key: Reference[number]): string[] {
  return picksItem(key) ? ['items'] : ['properties', String(key)];
}

/** Whether a call's input has a value at a path. Undefined where a template decides. */
function passes(input: Json | undefined, [key, ...rest]: Reference): boolean | undefined {
  if (key === undefined) return input !== undefined;
  if (typeof input === 'string') return input.includes('{') ? undefined : false;
  if (key !== null) return passes(readPath(input ?? null, [String(key)]), rest);
  const items = Array.isArray(input) ? input.map((item) => passes(item, rest)) : [];
  return items.includes(true) || (items.includes(undefined) ? undefined : false);
}

function staleInputs(caller: FlowFile, before: Files, after: Files): string[] {
  return caller.nodes.flatMap((node) => {
    const [slug = ''] = calledFlows({ nodes: [node] });
    const [old, next] = [before.get(slug), after.get(slug)].map((file) => file && startOf(file)?.config.input);
    return replacedFields(old, next).flatMap(({ owner, name, added }) => {
      const given = passes(node.config.input, [...owner, name]);
      if (given === false || added.every((other) => passes(node.config.input, [...owner, other]))) return [];
      return `${given ? 'passes' : 'may pass'} "${name}" at "${node.id}"`;
    });
  });
}

function staleReads(caller: FlowFile, before: Files, after: Files): string[] {
  const stale = new Set<string>();
  function check(origin: Origin, name: string): undefined {
    if (namesAt(origin, caller, before)?.includes(name) && namesAt(origin, caller, after)?.includes(name) === false)
      stale.add(`reads "${name}" from "${origin.reference?.[0]}"`);
  }
  // Every text holds the empty name, so every template is looked at.
  renameInFlow(caller, { names: [''], field: check, text: check });
  return [...stale];
}

/** The names by which a flow passes or reads values that the flows it calls have in `before` and lack in `after`. */
export function staleNames(caller: FlowFile, before: Files, after: Files): string[] {
  return [...staleInputs(caller, before, after), ...staleReads(caller, before, after)];
}
