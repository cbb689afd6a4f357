import { Client } from '@bridle/sdk';

/** Browsers have words of their own for a request that got no answer, such as "Failed to fetch". */
const NO_ANSWER = 'The server did not answer. Check your connection, and that Bridle is running.';

async function request(url: string, options: RequestInit): Promise<Response> {
  try {
    return await fetch(url, options);
  } catch (cause) {
    throw options.signal?.aborted ? cause : new Error(NO_ANSWER, { cause });
  }
}

/** The app's way to the server, under the browser's session. */
export const api = new Client({ fetch: request });
