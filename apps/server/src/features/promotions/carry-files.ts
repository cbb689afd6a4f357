import { BridleError, type FlowFile } from '@bridle/flow';
import { type FileRow, FLOW_UPLOADER } from '@bridle/store';
import { fixedFiles, missingFiles } from '../../platform/files/fixed-files.ts';
import { withFileIds } from '../flow-files/rewrite.ts';
import type { Cargo, Sides } from './source.ts';

/** One of the source's fixed files, and the id of the target's with the same content, once there is one. */
export interface FilePlan {
  original: FileRow;
  copy: string | undefined;
}

export async function planFiles({ source, target }: Sides, { flows }: Cargo): Promise<FilePlan[]> {
  const files = flows.map(({ file }) => file);
  const [missing] = await missingFiles(source.data, files);
  if (missing)
    throw new BridleError('invalid_flow', `A flow has the file "${missing.name}", which ${source.name} has lost.`);
  const rows = await source.data.files.find(fixedFiles(files).map(({ file }) => file));
  return Array.fromAsync(rows, async (original) => ({
    original,
    copy: await target.data.files.findAlike(original, FLOW_UPLOADER),
  }));
}

/** A flow that names the target's files, as far as it has them. */
export function withCopies(flow: FlowFile, plans: readonly FilePlan[]): FlowFile {
  return withFileIds(flow, new Map(plans.map(({ original, copy }) => [original.id, copy])));
}

/** Copies what the target lacks. If the promotion is then refused, the copies go as any unused file does. */
export async function copyFiles({ source, target }: Sides, plans: readonly FilePlan[]): Promise<void> {
  for (const { original, copy } of plans) {
    if (copy) continue;
    const { name, type, isGuarded, open } = source.services.files.open(original);
    const origin = { owner: target.id, customer: original.customer ?? undefined, uploader: FLOW_UPLOADER };
    await target.services.files.save(origin, { name, type, isGuarded, content: open() });
  }
}
