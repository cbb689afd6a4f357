import { isSameJson, type TestCase } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

/** The given cases replace those of the same names, and the others stay. Gives whether anything changed. */
export async function mergeTests(
  { testCases }: WorkspaceData,
  flowId: string,
  given: readonly TestCase[],
): Promise<boolean> {
  const stored = Map.groupBy(await testCases.list(flowId), ({ name }) => name);
  let isChanged = false;
  for (const [name, cases] of Map.groupBy(given, (testCase) => testCase.name)) {
    const stale = new Set(stored.get(name));
    for (const testCase of cases) {
      const same = stale.values().find(({ id: _, createdAt: __, ...kept }) => isSameJson(kept, testCase));
      if (same) stale.delete(same);
      else await testCases.add(flowId, testCase);
      isChanged ||= !same;
    }
    for (const { id } of stale) await testCases.remove(flowId, id);
    isChanged ||= stale.size > 0;
  }
  return isChanged;
}
