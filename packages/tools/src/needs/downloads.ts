import { type BoundCall, stepDigest } from './need.ts';

export interface Download {
  name: string;
  mediaType: string;
  content: string;
}

interface Services {
  saveDownload(owner: string, id: string, runId: string, download: Download): Promise<void>;
}

export function downloads(call: BoundCall, services: Services): { saveDownload(download: Download): Promise<string> } {
  return {
    async saveDownload(download) {
      const id = `file_${stepDigest(call)}`;
      await services.saveDownload(call.caller.owner, id, call.caller.runId, download);
      return id;
    },
  };
}
