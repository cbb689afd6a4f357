import type { Egress } from '@bridle/egress';
import { asText, BridleError, type Json, readPath, toBridleError } from '@bridle/flow';
import { replyBody } from '../http/reply.ts';
import type { Secret, Vault } from './seams.ts';

interface Token {
  value: string;
  renewAt: number;
}

interface Entry {
  /** Of the secret that it was fetched with. */
  revision: number;
  fetching: Promise<Token>;
  token?: Token;
}

const TIMEOUT_MILLISECONDS = 30_000;
const LONGEST_MARGIN_SECONDS = 30;

function formEncode(text: string): string {
  return new URLSearchParams({ _: text }).toString().slice(2);
}

/** A token with no stated life is used until an API refuses it. */
function renewalTime(expiresIn: Json | undefined): number {
  const seconds = Number(asText(expiresIn) || Number.NaN);
  if (Number.isNaN(seconds)) return Number.POSITIVE_INFINITY;
  return Date.now() + (seconds - Math.min(LONGEST_MARGIN_SECONDS, seconds / 10)) * 1000;
}

/** The access tokens of OAuth2 secrets (RFC 6749). They live in memory, and calls that race share one fetch. */
export class AccessTokens {
  readonly #egress: Egress;
  readonly #vault: Vault;
  readonly #entries = new Map<string, Entry>();

  constructor(egress: Egress, vault: Vault) {
    this.#egress = egress;
    this.#vault = vault;
  }

  /** The token in use, if there is one. */
  peek(owner: string, name: string): string | undefined {
    return this.#entries.get(`${owner}/${name}`)?.token?.value;
  }

  /** A token that is fit to use, and is not the one that an API has just `rejected`. */
  async get(owner: string, name: string, { revision, value }: Secret, rejected?: string): Promise<string> {
    const key = `${owner}/${name}`;
    const known = this.#entries.get(key);
    const isSpent = known?.token && (known.token.value === rejected || Date.now() >= known.token.renewAt);
    if (known && known.revision >= revision && !isSpent) return (await known.fetching).value;

    const fetch = (): Promise<Token> => this.#fetch(owner, name);
    // A provider may take a refresh token that is used twice for a stolen one.
    const mayRotate = typeof value !== 'string' && value.refreshToken;
    const entry: Entry = { revision, fetching: mayRotate ? this.#vault.exclusively(`oauth/${key}`, fetch) : fetch() };
    this.#entries.set(key, entry);
    try {
      entry.token = await entry.fetching;
      return entry.token.value;
    } catch (error) {
      if (this.#entries.get(key) === entry) this.#entries.delete(key);
      throw error;
    }
  }

  async #fetch(owner: string, name: string): Promise<Token> {
    const failure = (why: string, retryable: boolean): BridleError =>
      new BridleError('oauth_failed', `The secret ${name} got no access token. ${why}`, {
        delivery: 'unsent',
        retryable,
      });
    // Read anew, since an earlier fetch may have replaced the refresh token.
    const secret = (await this.#vault.secrets(owner, [name])).get(name);
    if (!secret || typeof secret.value === 'string') throw failure('It was changed or removed.', true);
    const { tokenUrl, clientId, clientSecret, refreshToken, scope, audience, sendAs } = secret.value;

    const isBasic = clientSecret !== undefined && sendAs === 'basic';
    const fields = {
      grant_type: refreshToken ? 'refresh_token' : 'client_credentials',
      refresh_token: refreshToken,
      scope,
      audience,
      ...(!isBasic && { client_id: clientId, client_secret: clientSecret }),
    };
    const basic = Buffer.from([clientId, clientSecret ?? ''].map(formEncode).join(':')).toString('base64');
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const reply = await this.#egress
      .request({
        method: 'POST',
        url: new URL(tokenUrl),
        headers: {
          accept: 'application/json',
          'content-type': 'application/x-www-form-urlencoded',
          ...(isBasic && { authorization: `Basic ${basic}` }),
        },
        body: new URLSearchParams(
          Object.entries(fields).filter((field): field is [string, string] => Boolean(field[1])),
        ).toString(),
        signal,
        maxRedirects: 0,
      })
      .catch((thrown) => {
        const { message, retryable } = toBridleError(thrown);
        throw failure(signal.aborted ? 'Its token URL did not answer in time.' : message, retryable);
      });

    const body = replyBody(reply);
    const [value, renewed, code] = ['access_token', 'refresh_token', 'error'].map((field) =>
      asText(readPath(body, [field])),
    );
    if (reply.status !== 200 || !value) {
      // Only the standard's own codes are quoted: the rest of the reply may hold the client's secret.
      const reason = /^(invalid|unauthorized|unsupported)_[a-z_]{1,20}$/.test(code ?? '') ? ` (${code})` : '';
      throw failure(
        `Its token URL answered ${reply.status}${reason}. Check it in Settings → Secrets.`,
        reply.status >= 429,
      );
    }
    if (refreshToken && renewed && renewed !== refreshToken)
      await this.#vault.renewRefreshToken(owner, name, secret, renewed);
    return { value, renewAt: renewalTime(readPath(body, ['expires_in'])) };
  }
}
