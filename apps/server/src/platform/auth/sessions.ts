import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Account } from '@bridle/api';
import { BridleError, limits } from '@bridle/flow';
import { type Database, findAccount, storageUnavailable } from '@bridle/store';
import type { Site } from '../http/site.ts';
import type { SessionApi } from './better-auth.ts';

interface Session {
  id: string;
  userId: string;
  /** The revision of the single sign-on that it came by. One that came by a password has none. */
  sso: string | undefined;
}

type Call<Result> = (
  api: SessionApi,
  options: { headers: Headers; returnHeaders: true },
) => Promise<{ headers: Headers; response: Result }>;

/** People's sessions. better-auth is large, so a server that only answers keys never loads it. */
export class Sessions {
  readonly #database: Database;
  readonly #masterKey: string;
  readonly #site: Site;
  #api: SessionApi | undefined;

  constructor(database: Database, masterKey: string, site: Site) {
    this.#site = site;
    this.#database = database;
    this.#masterKey = masterKey;
  }

  /** With `outgoing`, a session that is in use is extended. */
  async find(incoming: IncomingMessage, outgoing?: ServerResponse): Promise<Session | undefined> {
    if (!incoming.headers.cookie?.includes('bridle.')) return undefined;
    const query = { disableRefresh: !outgoing };
    const found = await this.#call(incoming, outgoing, (api, options) => api.getSession({ ...options, query }));
    if (!found) return undefined;
    const { id, userId, sso, createdAt } = found.session;
    if (sso && createdAt.getTime() + limits.ssoSessionSeconds * 1000 <= Date.now()) return undefined;
    return { id, userId, sso: sso ?? undefined };
  }

  async accountOf(incoming: IncomingMessage, outgoing?: ServerResponse): Promise<Account | undefined> {
    const session = await this.find(incoming, outgoing);
    return session && findAccount(this.#database, 'id', session.userId);
  }

  /** Checks nothing: the ways in are in `features/sign-in`. */
  async start(incoming: IncomingMessage, outgoing: ServerResponse, userId: string, sso?: string): Promise<void> {
    await this.#call(incoming, outgoing, (api, options) => api.startSession({ ...options, body: { userId, sso } }));
  }

  async signOut(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    await this.#call(incoming, outgoing, async (api, options) => {
      const answer = await api.signOut(options);
      // better-auth does not say when it could not delete the session.
      const { response: session } = await api.getSession({ ...options, query: { disableRefresh: true } });
      if (session) throw storageUnavailable(new Error('A session could not be deleted.'));
      return answer;
    });
  }

  async #call<Result>(
    incoming: IncomingMessage,
    outgoing: ServerResponse | undefined,
    call: Call<Result>,
  ): Promise<Result> {
    const { createSessionApi, isAPIError } = await import('./better-auth.ts');
    this.#api ??= createSessionApi(this.#database, this.#masterKey);
    try {
      const headers = new Headers({ cookie: incoming.headers.cookie ?? '' });
      const answer = await call(this.#api, { headers, returnHeaders: true });
      const secure = this.#site.isSecure(incoming) ? '; Secure' : '';
      for (const cookie of answer.headers.getSetCookie()) outgoing?.appendHeader('set-cookie', cookie + secure);
      return answer.response;
    } catch (error) {
      if (!isAPIError(error)) throw error;
      // That is how better-auth reports a query that failed.
      if (error.statusCode >= 500) throw storageUnavailable(error);
      throw new BridleError('unauthorized', 'Sign in to do this.');
    }
  }
}
