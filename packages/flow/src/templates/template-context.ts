import { Context, Drop, type Liquid, toValue } from 'liquidjs';
import { isFile } from '../files/file-value.ts';
import { isJsonObject, type Json } from '../json/json.ts';
import { isNumber } from '../values/numeral.ts';

/** What a template is filled from. */
export interface TemplateScope {
  values: Readonly<Record<string, Json>>;
  /** What `"now"` means, in epoch milliseconds. */
  now: number;
  /** For the `base64` filter, which cannot wait: by id, the text of each file that it may be given, or why there is none. */
  files?: ReadonlyMap<string, string | Error> | undefined;
  /** The result leaves the run, so a file may not be written into a text. A prompt may quote one. */
  isSent?: boolean;
  /** Sees the result of each `{{ }}` that reads a secret or a customer value. */
  onProtected?(reference: string, value: Json): void;
  /** Writes a marker in place of each such result. */
  masked?: boolean;
  /** The references that are not masked even so: `customer.plan`. */
  visible?: ReadonlySet<string>;
}

/** What the strings of one template share, so that the limits hold for all of them together. */
export interface Allowance {
  deadline?: Context['renderLimit'];
  characters: number;
}

const TICKS_PER_CHECK = 64;

export class TemplateContext extends Context {
  readonly scope: TemplateScope;
  #ticks = 0;

  constructor(liquid: Liquid, scope: TemplateScope, allowance: Allowance) {
    // As globals, the run's values are out of the reach of `increment`, which writes to the first argument.
    super(
      Object.create(null),
      liquid.options,
      { sync: true, globals: scope.values },
      { liquid, renderLimit: allowance.deadline },
    );
    this.scope = scope;
    allowance.deadline = this.renderLimit;
  }

  /** Fails once the time is up. */
  checkTime(): void {
    this.renderLimit.check();
  }

  /** The same for a small piece of work, which would cost less than reading the clock. */
  tick(): void {
    if (++this.#ticks % TICKS_PER_CHECK === 0) this.checkTime();
  }

  /** A variable, an upstream node or a global name. */
  readName(name: unknown): Json | undefined {
    return this._get([name as string]) as Json | undefined;
  }

  /** What lies at a path inside a value. */
  readInside(value: Json | undefined, path: readonly unknown[]): Json | undefined {
    let inner: unknown = value;
    for (let index = 0; index < path.length && inner !== undefined; index++)
      inner = this.readProperty(inner as object, path[index] as string);
    return toValue(inner);
  }

  /** Liquid reads a field of null as null, and a missing `size` as the count of keys. Here both are missing. */
  override readProperty(...[object, key]: Parameters<Context['readProperty']>): unknown {
    if (isJsonObject(object) && !(object instanceof Drop)) {
      if (Object.hasOwn(object, key as string)) return object[key as string];
      // As a missing field, a `default` or an `if` would pass over the file's bytes in silence.
      if (key === 'base64' && isFile(object))
        throw new Error(`"${object.name}" is a file, and has no field base64. Write "| base64" for its bytes`);
      return undefined;
    }
    return object === null || isNumber(object) ? undefined : super.readProperty(object, key);
  }
}
