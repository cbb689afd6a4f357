import { type Dependencies, type FlowBundle, type FlowFile, toolKey } from '@bridle/flow';

/** A bundle's flow file, and the rest of it as that flow's dependencies. */
export function unbundle({ tools = {}, flows = {}, tests: _, ...flow }: FlowBundle): {
  flow: FlowFile;
  dependencies: Dependencies;
} {
  const versions = Object.entries(tools).map(([name, definition]) => [
    toolKey({ name, version: 'latest' }),
    { name, version: null, definition },
  ]);
  return { flow, dependencies: { tools: Object.fromEntries(versions), flows } };
}
