import type { FileValue } from '@bridle/flow';
import { NO_ANSWER, SESSION_ENDED } from '../../api.ts';
import { inWorkspace } from '../../workspace-address.ts';

function failureOf({ status, response }: XMLHttpRequest): string {
  if (status === 0) return NO_ANSWER;
  if (status === 401) return SESSION_ENDED;
  // Without a problem, a proxy answered.
  return response?.detail ?? (status === 413 ? 'A proxy refused it as too large.' : `The server answered ${status}.`);
}

/** Stores a file on the server. `fetch` could not tell how much of it has been sent. */
export async function upload(file: File, signal: AbortSignal, onProgress: (sent: number) => void): Promise<FileValue> {
  // Sending it would fail as a lost connection does.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error('It cannot be read. It is a folder, or has changed since you chose it.')));
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', inWorkspace(`/api/files?${new URLSearchParams({ name: file.name })}`));
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () =>
      request.status === 201 && request.response ? resolve(request.response) : reject(new Error(failureOf(request)));
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}
