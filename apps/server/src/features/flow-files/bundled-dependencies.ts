import { asText, type Dependencies, type FlowBundle, type FlowFile, mapValues, toolKey } from '@bridle/flow';
import { withConfigs } from './rewrite.ts';

/** A bundle's flow file, and the rest of it as that flow's dependencies. */
export function unbundle(bundle: FlowBundle): { flow: FlowFile; dependencies: Dependencies } {
  const { tools = {}, flows = {}, tests: _, variables: __, files: ___, packages: ____, ...flow } = bundle;
  const versions = Object.entries(tools).map(([name, definition]) => [
    toolKey({ name, version: 'latest' }),
    { name, version: null, definition },
  ]);
  // A file holds one version of each tool, so a number can only mean that one.
  const withOwnTools = (file: FlowFile): FlowFile =>
    withConfigs(file, ({ kind, config }) =>
      kind === 'tool' && typeof config.version === 'number' && Object.hasOwn(tools, asText(config.tool))
        ? { ...config, version: 'pinned' }
        : undefined,
    );
  return {
    flow: withOwnTools(flow),
    dependencies: { tools: Object.fromEntries(versions), flows: mapValues(flows, withOwnTools) },
  };
}
