import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Account } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type Database, endSessions, findAccount, storageUnavailable } from '@bridle/store';
import type { Auth } from 'better-auth';
import type { Site } from '../http/site.ts';

type Call<Result> = (
  api: Auth['api'],
  options: { headers: Headers; returnHeaders: true },
) => Promise<{ headers: Headers; response: Result }>;

/** People's sessions. better-auth is large, so a server that only answers keys never loads it. */
export class Sessions {
  readonly #database: Database;
  readonly #masterKey: string;
  readonly #site: Site;
  #auth: Auth | undefined;

  constructor(database: Database, masterKey: string, site: Site) {
    this.#site = site;
    this.#database = database;
    this.#masterKey = masterKey;
  }

  /** With `outgoing`, a session that is in use is extended. */
  async accountOf(incoming: IncomingMessage, outgoing?: ServerResponse): Promise<Account | undefined> {
    if (!incoming.headers.cookie?.includes('bridle.')) return undefined;
    const query = { disableRefresh: !outgoing };
    const session = await this.#call(incoming, outgoing, (api, options) => api.getSession({ ...options, query }));
    return session ? findAccount(this.#database, 'id', session.user.id) : undefined;
  }

  async signIn(incoming: IncomingMessage, outgoing: ServerResponse, email: string, password: string): Promise<Account> {
    const body = { email, password };
    const { user } = await this.#call(incoming, outgoing, (api, options) => api.signInEmail({ ...options, body }));
    const account = await findAccount(this.#database, 'id', user.id);
    if (account) return account;
    outgoing.removeHeader('set-cookie');
    await endSessions(this.#database, user.id);
    throw new BridleError('account_disabled', 'This account is disabled. An admin can enable it.');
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
    const { createAuth, isAPIError } = await import('./better-auth.ts');
    this.#auth ??= createAuth(this.#database, this.#masterKey);
    try {
      const headers = new Headers({ cookie: incoming.headers.cookie ?? '' });
      const answer = await call(this.#auth.api, { headers, returnHeaders: true });
      const secure = this.#site.isSecure(incoming) ? '; Secure' : '';
      for (const cookie of answer.headers.getSetCookie()) outgoing?.appendHeader('set-cookie', cookie + secure);
      return answer.response;
    } catch (error) {
      if (!isAPIError(error)) throw error;
      // That is how better-auth reports a query that failed.
      if (error.statusCode >= 500) throw storageUnavailable(error);
      const code = error.body?.code;
      if (code?.startsWith('INVALID_EMAIL'))
        throw new BridleError('wrong_password', 'The address or the password is wrong.');
      throw new BridleError('unauthorized', 'Sign in to do this.');
    }
  }
}
