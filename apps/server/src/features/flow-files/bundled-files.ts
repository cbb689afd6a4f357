import { compareTexts, type FileValue, type FlowBundle, type FlowFile, filesIn, limits, mapValues } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { fixedFiles, missingFiles } from '../../platform/files/fixed-files.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { withFileIds } from './rewrite.ts';

const flowsIn = (bundle: FlowBundle): FlowFile[] => [bundle, ...Object.values(bundle.flows ?? {})];

/** A replay has all else from its recording, but the `base64` filter reads bytes. */
function filesToReplay(bundle: FlowBundle): FileValue[] {
  const encodes =
    bundle.tests?.length && /\|\s*base64\b/.test(JSON.stringify(flowsIn(bundle).map(({ nodes }) => nodes)));
  return encodes ? [...fixedFiles(flowsIn(bundle)), ...filesIn(bundle.tests)] : [];
}

/**
 * An export with the digest of each file in its nodes, by which an import finds the same content, and with the bytes that
 * its test cases need. Those that a secret brought stay behind.
 */
export async function withFiles({ services, data }: Scope, bundle: FlowBundle): Promise<FlowBundle> {
  const replayed = new Set(filesToReplay(bundle).map(({ file }) => file));
  const rows = await data.files.find([
    ...new Set([...fixedFiles(flowsIn(bundle)).map(({ file }) => file), ...replayed]),
  ]);
  const files: FlowBundle['files'] = {};
  let room: number = limits.exportedFileBytes;
  for (const row of rows.sort((a, b) => a.bytes - b.bytes || compareTexts(a.id, b.id))) {
    const isHeld = replayed.has(row.id) && !row.guarded && row.bytes <= room && (await data.files.isHeldByFlow(row.id));
    if (isHeld) room -= row.bytes;
    files[row.id] = {
      sha256: row.sha256,
      ...(isHeld && { base64: (await services.files.open(row).read()).toBase64() }),
    };
  }
  return rows.length > 0 ? { ...bundle, files } : bundle;
}

/** A bundle that names the workspace's own file wherever one of its flows has the same content, as after an upload there. */
export async function withOwnFiles(data: WorkspaceData, bundle: FlowBundle): Promise<FlowBundle> {
  const ids = new Map<string, string | undefined>();
  for (const { file } of await missingFiles(data, flowsIn(bundle))) {
    const sha256 = bundle.files?.[file]?.sha256;
    if (sha256) ids.set(file, await data.files.findAlike({ sha256, customer: null, guarded: 0 }));
  }
  if (ids.size === 0) return bundle;
  const flows = bundle.flows && mapValues(bundle.flows, (flow) => withFileIds(flow, ids));
  return { ...bundle, ...withFileIds(bundle, ids), flows };
}
