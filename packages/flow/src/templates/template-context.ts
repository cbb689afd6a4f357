import { Context, type Liquid } from 'liquidjs';
import { isJsonObject, type Json } from '../json/json.ts';

/** What a template is filled from. */
export interface TemplateScope {
  values: Readonly<Record<string, Json>>;
  /** What `"now"` means, in epoch milliseconds. */
  now: number;
  /** Sees the result of each `{{ }}` that reads a secret or a customer value. */
  onProtected?(reference: string, value: Json): void;
  /** Writes a marker in place of each such result. */
  masked?: boolean;
  /** The references that are not masked even so: `customer.plan`. */
  visible?: ReadonlySet<string>;
}

export class TemplateContext extends Context {
  readonly scope: TemplateScope;
  readonly #liquid: Liquid;

  constructor(liquid: Liquid, scope: TemplateScope, parent?: TemplateContext) {
    const shared = { liquid, memoryLimit: parent?.memoryLimit, renderLimit: parent?.renderLimit };
    super(scope.values, liquid.options, { sync: true, strictVariables: !parent }, shared);
    this.scope = scope;
    this.#liquid = liquid;
  }

  /** For filters such as `where`, which only test an item's field, and so let it be missing. */
  override spawn(item: object = {}): Context {
    return new TemplateContext(this.#liquid, { values: item as TemplateScope['values'], now: this.scope.now }, this);
  }

  /** Liquid reads a field of null as null, and a missing `size` as the count of keys. Here both are missing. */
  override readProperty(...[object, key]: Parameters<Context['readProperty']>): unknown {
    if (object === null || (key === 'size' && isJsonObject(object) && !Object.hasOwn(object, key))) return undefined;
    return super.readProperty(object, key);
  }
}
