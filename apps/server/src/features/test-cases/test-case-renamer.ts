import {
  answerOrigins,
  type FlowFile,
  type FlowNode,
  Graph,
  isAt,
  isSameJson,
  type Json,
  NodeOrigins,
  portsOf,
  type Renaming,
  renamedNodes,
  renameInData,
  replacedFields,
  startOf,
  type TestCase,
} from '@bridle/flow';

/** The one port of a node that has another name in its later self, if all its other ports are as they were. */
function renamedPort(before: FlowNode, after: FlowNode | undefined): [string, string] | undefined {
  if (after?.kind !== before.kind) return undefined;
  const [old, next] = [portsOf(before), portsOf(after)];
  const changed = old.flatMap(({ id }, index): [string, string][] =>
    id === next[index]?.id ? [] : [[id, next[index]?.id ?? id]],
  );
  return old.length === next.length && changed.length === 1 ? changed[0] : undefined;
}

/** What brings a test case up to date with the renames between two drafts. Undefined if there were none. */
export function testCaseRenamer(before: FlowFile, after: FlowFile): ((testCase: TestCase) => TestCase) | undefined {
  const ids = renamedNodes(before, after);
  const start = startOf(before);
  const fields = replacedFields(start?.config.input, startOf(after)?.config.input).filter(({ renamed }) => renamed);
  const later = new Map(after.nodes.map((node) => [node.id, node]));
  const cases = before.nodes.flatMap((node) => {
    const [name, renamed] = renamedPort(node, later.get(ids.get(node.id) ?? node.id)) ?? [];
    return name ? { node: node.id, name, renamed } : [];
  });
  if (!start || ids.size + fields.length + cases.length === 0) return undefined;

  const renaming: Renaming = {
    names: [],
    field: (origin, key) =>
      fields.find(({ owner, name }) => name === key && isAt(origin, [start.id, ...owner]))?.renamed,
    text: (holder, text) => cases.find(({ node, name }) => name === text && isAt(holder, [node, 'port']))?.renamed,
  };
  const graph = new Graph(before);
  const input = new NodeOrigins(graph).of(start.id);
  const answers = answerOrigins(before);

  /** In a step's key, a container is followed by a pass and a node. What follows another node is not this flow's. */
  function inKey(key: string): string {
    const [id = '', ...rest] = key.split('/');
    const [pass, ...inner] = rest;
    const isContainer = inner.length > 0 && graph.childrenOf(id).length > 0;
    return [ids.get(id) ?? id, ...(isContainer ? [pass, inKey(inner.join('/'))] : rest)].join('/');
  }

  /** A case does not say which Respond answered, so its output follows only if they all agree. */
  function inOutput(output: Json): Json {
    const [first = output, ...others] = answers.map((answer) => renameInData(output, answer, renaming));
    return others.every((other) => isSameJson(other, first)) ? first : output;
  }

  return ({ expect, recording, ...testCase }) => ({
    ...testCase,
    input: renameInData(testCase.input, input, renaming),
    expect: {
      ...expect,
      ...(expect.output !== undefined && { output: inOutput(expect.output) }),
      ...(expect.calls && { calls: expect.calls.map((call) => ({ ...call, node: inKey(call.node) })) }),
    },
    recording: {
      ...recording,
      times: Object.fromEntries(Object.entries(recording.times).map(([key, time]) => [inKey(key), time])),
      ...(recording.seeds && {
        seeds: Object.fromEntries(Object.entries(recording.seeds).map(([key, seed]) => [inKey(key), seed])),
      }),
      answers: recording.answers.map((answer) => ({ ...answer, key: inKey(answer.key) })),
    },
  });
}
