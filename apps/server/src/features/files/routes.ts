import type { FilePreview, fileRoutes } from '@bridle/api';
import { type FileRow, notFound } from '@bridle/store';
import { fileReaderOf, mayRead } from '../../platform/files/file-readers.ts';
import { fileHeaders, fileResponse } from '../../platform/files/file-response.ts';
import { Uploads } from '../../platform/files/uploads.ts';
import type { Exchange, Handlers, Scope } from '../../platform/http/handler.ts';
import { BodyRoom } from '../../platform/http/read-body.ts';
import { receiveFile } from '../../platform/runs/receive-input.ts';
import { header } from '../../platform/runs/run-call.ts';
import { previewOf } from './preview.ts';

async function readable({ principal, data }: Scope, id: string): Promise<FileRow> {
  const [row] = await data.files.find([id]);
  return row && (await mayRead(data, row, fileReaderOf(principal))) ? row : notFound('file', id);
}

async function proposed(
  { services, principal, data }: Scope,
  { id, file }: { id: string; file: string },
): Promise<FileRow> {
  const { owner, run } = (await data.approvals.naming(principal, id, file)) ?? notFound('file', file);
  const held = services.store.of(owner).files;
  const [row] = await held.find([file]);
  return row && (await held.isHeldByRun(file, run)) ? row : notFound('file', file);
}

/** The app asks with HEAD whether a file is still there. Nobody would read that answer's body, or close its file. */
function serve({ services, incoming }: Exchange, row: FileRow, name: string = row.name): Promise<Response> {
  const file = services.files.open(row, { name, type: row.type });
  return incoming.method === 'HEAD'
    ? Promise.resolve(new Response(null, { headers: fileHeaders(file) }))
    : fileResponse(file, 200);
}

/** The whole file is in memory while it is read, so it counts as a body does. */
async function preview({ services }: Scope, row: FileRow, part: number): Promise<FilePreview> {
  using room = new BodyRoom(services.load.bodies, row.owner, { mostBytes: row.bytes });
  room.admit(row.bytes);
  return await previewOf(services.files.open(row), part, { owner: row.owner });
}

export const fileHandlers: Handlers<typeof fileRoutes> = {
  async 'POST /api/files'({ services, principal, incoming, query }) {
    const { workspace: owner } = principal;
    const customer = header(incoming, 'bridle-customer');
    const uploads = new Uploads(services, { owner, customer, uploader: fileReaderOf(principal).id });
    try {
      const file = await receiveFile({ incoming, owner, room: services.load.bodies, uploads }, query.name);
      services.openRequests.assertStillAllowed(incoming);
      return file;
    } catch (error) {
      await uploads.discard();
      throw error;
    }
  },

  'GET /api/files/:id': async (request) =>
    serve(request, await readable(request, request.params.id), request.query.name),
  'GET /api/files/:id/preview': async (request) =>
    preview(request, await readable(request, request.params.id), request.query.part),
  'GET /api/approvals/:id/files/:file': async (request) =>
    serve(request, await proposed(request, request.params), request.query.name),
  'GET /api/approvals/:id/files/:file/preview': async (request) =>
    preview(request, await proposed(request, request.params), request.query.part),
};
