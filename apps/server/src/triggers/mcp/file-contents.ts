import { isUtf8 } from 'node:buffer';
import { isBinary, type StoredFile } from '@bridle/files';
import { filesIn, hasOutput, isFile, limits, type RunState } from '@bridle/flow';
import type { ContentBlock } from '@modelcontextprotocol/server';
import type { Exchange, Scope } from '../../platform/http/handler.ts';

/** The pictures that the models behind MCP's clients take. Any other would fail the client's next request. */
const pictures = /^image\/(png|jpeg|gif|webp)$/;

async function embedded(file: StoredFile, uri: string): Promise<ContentBlock> {
  const { type: mimeType } = file;
  const { buffer, byteOffset, length } = await file.read();
  const bytes = Buffer.from(buffer, byteOffset, length);
  if (pictures.test(mimeType)) return { type: 'image', mimeType, data: bytes.toString('base64') };
  if (mimeType.startsWith('audio/')) return { type: 'audio', mimeType, data: bytes.toString('base64') };
  const isText = !isBinary(bytes.subarray(0, 4096), mimeType) && isUtf8(bytes);
  const content = isText ? { text: bytes.toString() } : { blob: bytes.toString('base64') };
  return { type: 'resource', resource: { uri, mimeType, ...content } };
}

/** The files of a run's answer: in the result while they fit, and else as links. */
export async function fileContents(
  { services, data, incoming }: Scope & Exchange,
  run: string,
  state: RunState | undefined,
  isApiTool: boolean,
): Promise<ContentBlock[]> {
  const named = state && hasOutput(state) ? filesIn(state.output) : [];
  const values = new Map(named.map((value) => [value.file, value]));
  const blocks: ContentBlock[] = [];
  let room: number = limits.mcpFileBytes;
  for (const value of values.values().take(limits.formFiles)) {
    const [row] = await data.files.find([value.file]);
    if (!row || !(await data.files.isHeldByRun(row.id, run))) continue;
    const type = (isFile(state?.output) && state.mediaType) || value.type;
    const file = services.files.open(row, { name: value.name, type });
    // The caller of an API tool stands where a model would, and bytes cannot be masked.
    if (isApiTool && file.isGuarded) continue;
    const uri = `${services.site.originOf(incoming)}/api/files/${row.id}`;
    if (file.bytes > room) {
      blocks.push({ type: 'resource_link', uri, name: file.name, mimeType: file.type, size: file.bytes });
    } else {
      room -= file.bytes;
      blocks.push(await embedded(file, uri));
    }
  }
  return blocks;
}
