import type { RunHeader } from '@bridle/engine';
import type { RunFiles } from '@bridle/files';
import { refusal } from '@bridle/flow';
import type { FileRow, Store, WorkspaceData } from '@bridle/store';
import type { FileStorage } from './file-storage.ts';

/** A file that has a customer is found only in that customer's runs. */
export function suitsCustomer({ customer }: FileRow, run: { customer?: string | undefined }): boolean {
  return customer === null || customer === run.customer;
}

async function mayUse({ files }: WorkspaceData, row: FileRow, run: RunHeader, isReplay: boolean): Promise<boolean> {
  if (!suitsCustomer(row, run)) return false;
  if (await files.isHeldByRun(row.id, run.id)) return true;
  // A replay sends nothing, and its files are those of a run or a test case that its starter can read.
  if (isReplay) return (await files.isHeldInSightOf(row.id, undefined)) || files.isHeldByFlow(row.id);
  if (run.conversation === undefined || !(await files.isHeldInConversation(row.id, run))) return false;
  await files.holdForRun(run.id, [row.id]);
  return true;
}

export function filesOfRun(store: Store, storage: FileStorage, run: RunHeader, isReplay: boolean): RunFiles {
  const { id: runId, owner, customer } = run;
  return {
    fileBytes: storage.fileBytes,
    async find(value) {
      const data = store.of(owner);
      const [row] = await data.files.find([value.file]);
      const name = value.name.slice(0, 100);
      if (!row || !(await mayUse(data, row, run, isReplay))) {
        const detail = `This run has no file "${name}". It was removed, or is another caller’s, customer’s or workspace’s. Upload it again.`;
        throw refusal('unknown_file', detail);
      }
      // A condition or an approver has gone by the size in the value.
      if (value.bytes !== row.bytes)
        throw refusal('unknown_file', `"${name}" has ${row.bytes} bytes, and its value says ${value.bytes}.`);
      return storage.open(row, value);
    },
    save: (file) => storage.save({ owner, customer, runId }, file),
  };
}
