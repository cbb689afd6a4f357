import { type APIRequestContext, request } from '@playwright/test';
import { type Account, type Api, acceptInvite, apiAt, setUpAccount } from './account.ts';
import { type Bridle, startTestServer, type TestServer } from './test-server.ts';

/** The routes that show what holds for every account. */
const serverWideSettings = ['/api/mail', '/api/retention', '/api/chat/settings', '/api/providers', '/api/invites'];

function refuse(what: string): never {
  throw new Error(`This test ${what}, so it needs a server of its own. Add @own-server to its title.`);
}

/** A server that a worker's tests use one after another, each with a new account. */
export class SharedServer {
  readonly #server: TestServer;
  readonly #admin: Api;
  readonly #settings: string;
  #accounts = 0;

  private constructor(server: TestServer, admin: Api, settings: string) {
    this.#server = server;
    this.#admin = admin;
    this.#settings = settings;
  }

  static async start(env: Record<string, string>): Promise<SharedServer> {
    const server = await startTestServer(env);
    await using client = await request.newContext();
    const admin = apiAt(server.url, (await setUpAccount(client, server.setupLink)).key);
    return new SharedServer(server, admin, await readSettings(admin));
  }

  /** What a test may use of it. */
  get bridle(): Bridle {
    return {
      url: this.#server.url,
      get setupLink() {
        return refuse('uses the set-up link');
      },
      get dataDir() {
        return refuse('uses the data folder');
      },
      cli: () => refuse('runs a command'),
      crash: () => refuse('kills the server'),
    };
  }

  /** Adds an admin, and signs this client in. */
  async addAccount(client: APIRequestContext): Promise<Account> {
    const invite = { email: `admin${++this.#accounts}@example.com`, admin: true };
    const { link } = await this.#admin<{ link: string }>('POST', '/api/invites', invite);
    return acceptInvite(client, link, invite.email);
  }

  /** Follows each test. Disabling its account ends its runs and schedules, which might call a later test's ports. */
  async cleanUp(): Promise<void> {
    type Person = { id: string; email: string; disabled: boolean };
    const { items } = await this.#admin<{ items: Person[] }>('GET', '/api/accounts');
    if (items.length > this.#accounts + 1) refuse('adds an account');
    if ((await readSettings(this.#admin)) !== this.#settings) refuse('changes a setting of the whole server');
    const account = items.find(({ email, disabled }) => !disabled && email === `admin${this.#accounts}@example.com`);
    if (account) await this.#admin('PATCH', `/api/accounts/${account.id}`, { disabled: true });
  }

  output(): string {
    return this.#server.output();
  }

  close(): Promise<void> {
    return this.#server.close();
  }
}

async function readSettings(admin: Api): Promise<string> {
  const answers = await Promise.all(serverWideSettings.map((path) => admin('GET', path)));
  // Retention's status is the database's size, which any test changes.
  return JSON.stringify(answers, (name, value) => (name === 'status' ? undefined : value));
}
