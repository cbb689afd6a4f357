import { type FlowFile, isSameJson } from '@bridle/flow';
import type { StoredFlow, WorkspaceData } from '@bridle/store';
import { testCaseRenamer } from './test-case-renamer.ts';

/** Makes a flow's test cases follow what a save of its draft has renamed. */
export async function followRenames({ testCases }: WorkspaceData, before: StoredFlow, draft: FlowFile): Promise<void> {
  const rename = testCaseRenamer(before.draft, draft);
  if (!rename) return;
  for (const { id, createdAt: _, ...testCase } of await testCases.list(before.id)) {
    const renamed = rename(testCase);
    if (!isSameJson(renamed, testCase)) await testCases.replace(id, renamed);
  }
}
