import type { HttpProblem } from '@bridle/api';
import type { SiteAnswer, SiteEvent, SiteToken } from '@bridle/flow/triggers/website';

/** A failure, in words for a visitor. */
export class ChatError extends Error {
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

/** The visitor is told what they can do, and the site's developer, in the console, what to mend. */
function failure(message: string, cause: string): ChatError {
  console.error(`bridle-chat: ${cause}`);
  return new ChatError(message);
}

async function fetchToken(tokenUrl: string): Promise<SiteToken> {
  const response = await fetch(tokenUrl, { method: 'POST', cache: 'no-store' }).catch(() => undefined);
  if (response?.status === 401 || response?.status === 403) throw new ChatError('Please sign in to use the chat.');
  const minted = await response?.json().catch(() => undefined);
  if (response?.ok && minted?.token && minted.url && minted.thread) return minted;
  throw failure(
    'The chat could not be started. Please try again later.',
    `POST token-url ("${tokenUrl}") must answer with the JSON of a minted token. Its status: ${response?.status}.`,
  );
}

async function* eventsOf({ body }: Response): AsyncGenerator<SiteEvent> {
  const reader = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) if (line.startsWith('data: ')) yield JSON.parse(line.slice('data: '.length));
  }
}

/** The way to a flow. It gets its token from the site's own server, and a new one when that is refused. */
export class Connection {
  readonly #tokenUrl: () => string;
  readonly #onThread: (thread: string) => void;
  #token: Promise<SiteToken> | undefined;

  constructor(tokenUrl: () => string, onThread: (thread: string) => void) {
    this.#tokenUrl = tokenUrl;
    this.#onThread = onThread;
  }

  renew(): Promise<SiteToken> {
    this.#token = fetchToken(this.#tokenUrl()).then(
      (token) => {
        this.#onThread(token.thread);
        return token;
      },
      (error) => {
        this.#token = undefined;
        throw error;
      },
    );
    return this.#token;
  }

  /** Resolves once the message has been taken. */
  async send(message: string, key: string): Promise<AsyncGenerator<SiteEvent>> {
    const headers = { accept: 'text/event-stream', 'content-type': 'application/json' };
    return eventsOf(await this.#request('', { method: 'POST', headers, body: JSON.stringify({ message, key }) }));
  }

  async answerTo(id: string): Promise<SiteAnswer> {
    return (await this.#request(`/${id}`, {})).json();
  }

  async #request(path: string, init: RequestInit): Promise<Response> {
    let response = await this.#fetch(await (this.#token ?? this.renew()), path, init);
    if (response.status === 401) response = await this.#fetch(await this.renew(), path, init);
    if (response.ok) return response;
    const problem: Partial<HttpProblem> = await response.json().catch(() => ({}));
    const detail = response.status === 413 ? 'This message is too long.' : problem.detail?.replace(/^message: /, '');
    throw new ChatError(detail ?? 'The assistant is not available. Please try again later.', response.status);
  }

  #fetch({ token, url }: SiteToken, path: string, init: RequestInit): Promise<Response> {
    // The site's server may know Bridle by a private address. The one that served this script is public.
    const address = new URL(import.meta.url).origin + new URL(url).pathname + path;
    const headers = { ...init.headers, authorization: `Bearer ${token}` };
    return fetch(address, { ...init, headers, credentials: 'omit' }).catch(() => {
      throw failure(
        'The assistant cannot be reached from this page. Check your connection, and try again.',
        `No answer from ${address}. Is ${location.origin} among the flow's allowed origins?`,
      );
    });
  }
}
