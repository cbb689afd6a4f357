import {
  calledFlows,
  calleesFirst,
  compareTexts,
  customTool,
  type FlowBundle,
  type FlowFile,
  inFixedOrder,
  mapValues,
  testCase,
  toLines,
  withProse,
  withSortedKeys,
  withSource,
} from '@bridle/flow';

function writtenFlow(flow: FlowFile): FlowFile {
  const ordered = inFixedOrder(flow);
  return { ...ordered, nodes: ordered.nodes.map((node) => withProse(node, toLines)) };
}

function writtenFlows(flows: Record<string, FlowFile>): Record<string, FlowFile> {
  const slugs = calleesFirst(Object.keys(flows).sort().reverse(), (slug) => calledFlows(flows[slug] as FlowFile));
  return Object.fromEntries(slugs.reverse().map((slug) => [slug, writtenFlow(flows[slug] as FlowFile)]));
}

/** An export as a file: the same flow always gives the same bytes. Parsing puts keys in the order of their schema. */
export function exportText({ tools, flows, variables, packages, files, tests, ...flow }: FlowBundle): string {
  const written = {
    ...writtenFlow(flow),
    tools:
      tools &&
      mapValues(withSortedKeys(tools), (tool) =>
        withSource(Object.assign({ kind: tool.kind }, customTool.parse(tool)), toLines),
      ),
    flows: flows && writtenFlows(flows),
    variables,
    packages,
    files: files && withSortedKeys(files),
    tests: tests
      ?.map((kept) => testCase.parse(kept))
      .sort((a, b) => compareTexts(a.name, b.name) || compareTexts(JSON.stringify(a), JSON.stringify(b))),
  };
  return `${JSON.stringify(written, null, 2)}\n`;
}
