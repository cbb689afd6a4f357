import {
  assertRunnable,
  type Dependencies,
  type FlowFile,
  originVariableOf,
  type Toolset,
  toolKey,
  variablesReadBy,
} from '@bridle/flow';
import type { LiveFlow, WorkspaceData } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { dependenciesOf } from '../../platform/library/dependencies.ts';

/** The live flows whose own templates read any of these variables. */
export async function liveReaders({ versions }: WorkspaceData, names: readonly string[]): Promise<LiveFlow[]> {
  const readers: LiveFlow[] = [];
  for (const name of names)
    for (const flow of await versions.liveHolding('vars', name))
      if (variablesReadBy(flow.file).includes(name)) readers.push(flow);
  return readers;
}

/** The versions of tools whose origin is one of these variables, by the keys that stand for them. */
export async function toolsAt({ tools }: WorkspaceData, names: readonly string[]): Promise<Toolset> {
  const found: Toolset = {};
  for (const variable of names) {
    for (const { name, version, definition } of await tools.holding(`vars.${variable}`)) {
      if (originVariableOf(definition) !== variable) continue;
      const isLatest = (await tools.find({ name, version: 'latest' }))?.version === version;
      for (const wanted of isLatest ? ([version, 'latest'] as const) : [version])
        found[toolKey({ name, version: wanted })] = { name, version, definition };
    }
  }
  return found;
}

/** For under the workspace's lock: a variable may have gone, or stopped being an origin, since the flow was checked. */
export async function assertVariablesSet(
  { services, principal, data }: Scope,
  file: FlowFile,
  instead: Dependencies,
): Promise<void> {
  if (!(await dependenciesOf(data, file, instead)).variables) return;
  const problems = await services.library.problems(principal.workspace, file, instead);
  assertRunnable(problems.filter(({ code }) => code === 'unknown_variable'));
}
