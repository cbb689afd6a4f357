import { ApiError, Client } from '@bridle/sdk';
import { refresh } from './shell/refresh.ts';
import { pageWorkspace } from './workspace-address.ts';

/** Browsers have words of their own for a request that got no answer or half of one, such as "Failed to fetch". */
export const NO_ANSWER = 'The server did not answer. Check your connection, and that Bridle is running.';

/** A form shows this until it is sent again, so it must hold after signing in too. */
export const SESSION_ENDED = 'This was not done, because your session had ended. Try again once you are signed in.';

async function receive(url: string, options: RequestInit): Promise<Response> {
  try {
    const response = await fetch(url, options);
    // A stream's reader rejoins it, or says itself that it broke.
    if (!response.headers.get('content-type')?.includes('event-stream')) await response.clone().blob();
    return response;
  } catch (cause) {
    throw options.signal?.aborted ? cause : new Error(NO_ANSWER, { cause });
  }
}

async function request(url: string, options: RequestInit): Promise<Response> {
  const headers = new Headers(options.headers);
  const workspace = pageWorkspace();
  if (workspace && !headers.has('bridle-workspace')) headers.set('bridle-workspace', workspace);
  const response = await receive(url, { ...options, headers });
  // The person's role may just have changed, or been taken away, and the screen should follow.
  if ([403, 404].includes(response.status) && !url.endsWith('/api/workspaces')) void refresh('GET /api/workspaces');
  const problem =
    response.status === 401 &&
    (await response
      .clone()
      .json()
      .catch(() => undefined));
  if (problem?.code === 'unauthorized') throw new ApiError({ ...problem, detail: SESSION_ENDED });
  return response;
}

/** The app's way to the server, under the browser's session. */
export const api = new Client({ fetch: request });
