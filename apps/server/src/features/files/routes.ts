import type { fileRoutes } from '@bridle/api';
import { notFound } from '@bridle/store';
import { fileReaderOf, mayRead } from '../../platform/files/file-readers.ts';
import { fileResponse } from '../../platform/files/file-response.ts';
import { Uploads } from '../../platform/files/uploads.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import { receiveFile } from '../../platform/runs/receive-input.ts';
import { header } from '../../platform/runs/run-call.ts';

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

  async 'GET /api/files/:id'({ services, principal, data, params: { id } }) {
    const [row] = await data.files.find([id]);
    if (!row || !(await mayRead(data, row, fileReaderOf(principal)))) notFound('file', id);
    return fileResponse(services.files.open(row), 200);
  },

  async 'GET /api/approvals/:id/files/:file'({ services: { store, files }, principal, data, params: { id, file } }) {
    const { owner, run } = (await data.approvals.naming(principal, id, file)) ?? notFound('file', file);
    const held = store.of(owner).files;
    const [row] = await held.find([file]);
    return row && (await held.isHeldByRun(file, run)) ? fileResponse(files.open(row), 200) : notFound('file', file);
  },
};
