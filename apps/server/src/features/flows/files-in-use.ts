import type { FlowFile } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

/** A flow file that can still be run: a draft, or a live version. */
export interface FileInUse {
  slug: string;
  name: string;
  in: 'draft' | 'live';
  file: FlowFile;
}

export async function filesInUse({ flows, definitions }: WorkspaceData): Promise<FileInUse[]> {
  const files: FileInUse[] = [];
  for (const { slug, draft, live, changed } of await flows.list()) {
    const flow = { slug, name: draft.name };
    files.push({ ...flow, in: 'draft', file: draft });
    if (live)
      files.push({ ...flow, in: 'live', file: changed ? await definitions.get<FlowFile>(live.definitionId) : draft });
  }
  return files;
}
