import { asText, type Json, refusal, type ToolBinding } from '@bridle/flow';
import { type ProtectedValue, Redactor } from './redactor.ts';
import type { Caller, Secret, Vault } from './seams.ts';

/** The secret and customer values of one run, and every form in which its calls have written them. */
export class ProtectedValues {
  readonly #secrets: ReadonlyMap<string, Secret>;
  readonly #customer: ReadonlyMap<string, string>;
  readonly #known = new Map<string, ProtectedValue>();
  #redactor: Redactor | undefined;

  private constructor(secrets: ReadonlyMap<string, Secret>, customerId: string | undefined) {
    this.#secrets = secrets;
    this.#customer = new Map(customerId === undefined ? [] : [['id', customerId]]);
    for (const [name, { value }] of secrets) this.note(`secrets.${name}`, value);
    for (const [name, value] of this.#customer) this.note(`customer.${name}`, value);
  }

  static async of(caller: Caller, vault: Vault): Promise<ProtectedValues> {
    const secrets = caller.secrets.length > 0 ? await vault.secrets(caller.owner, caller.secrets) : new Map();
    return new ProtectedValues(secrets, caller.customer);
  }

  /** What a binding's templates may read. A value that is not there refuses the call, whatever default it has. */
  readableBy({ secrets, customerFields }: ToolBinding): Record<string, Json> {
    return {
      secrets: Object.fromEntries(secrets.map((name) => [name, this.#secret(name).value])),
      customer: Object.fromEntries(customerFields.map((name) => [name, this.#customerField(name)])),
    };
  }

  /** Remembers a form of a value, such as what a filter made of it. */
  note(reference: string, written: Json): void {
    const value = asText(written);
    if (this.#known.has(value)) return;
    this.#known.set(value, { reference, value });
    this.#redactor = undefined;
  }

  /** Refuses a URL that one of the binding's secrets may not be sent to. */
  checkOrigin({ secrets }: ToolBinding, url: URL): void {
    for (const name of secrets) {
      const { origins } = this.#secret(name);
      if (origins.includes(url.origin)) continue;
      const detail = `The secret ${name} may go only to ${origins.join(', ')}, and this call leads to ${url.origin}.`;
      throw refusal('secret_origin', detail);
    }
  }

  /** A redactor for all of them, and for `more` that belong to one call. */
  redactor(more: readonly ProtectedValue[]): Redactor {
    if (more.length > 0) return new Redactor([...this.#known.values(), ...more]);
    this.#redactor ??= new Redactor([...this.#known.values()]);
    return this.#redactor;
  }

  #secret(name: string): Secret {
    const secret = this.#secrets.get(name);
    if (secret) return secret;
    throw refusal('secret_missing', `There is no secret "${name}". Add it in Settings → Secrets.`);
  }

  #customerField(name: string): string {
    const value = this.#customer.get(name);
    if (value !== undefined) return value;
    const remedy = name === 'id' ? 'Name the customer in the Bridle-Customer header' : 'A customer has only an id';
    throw refusal('customer_missing', `This call needs customer.${name}, which the run does not have. ${remedy}.`);
  }
}
