import { limitedKeyOf, type Principal, personOf } from '@bridle/api';
import { filesIn, foldEvents } from '@bridle/flow';
import type { FileRow, WorkspaceData } from '@bridle/store';

/** Who uploads files, reads them, and hands them to a run. */
export interface FileReader {
  /** A person's, a limited key's, or one made for a single delivery. */
  id: string;
  isPerson: boolean;
}

export function fileReaderOf(principal: Principal): FileReader {
  const key = limitedKeyOf(principal);
  return { id: key ?? personOf(principal).id, isPerson: key === undefined };
}

/** An id is no permission. Beside their own uploads, a person reads what is in sight, and a limited key its runs' answers. */
export async function mayRead({ files, runs }: WorkspaceData, row: FileRow, reader: FileReader): Promise<boolean> {
  if (row.uploader === reader.id) return true;
  if (reader.isPerson) return (await files.isHeldInSightOf(row.id, reader.id)) || files.isHeldByFlow(row.id);
  for await (const run of files.runsOfKey(row.id, reader.id)) {
    const { output } = foldEvents(await runs.events(await runs.get(run)));
    if (filesIn(output).some(({ file }) => file === row.id)) return true;
  }
  return false;
}
