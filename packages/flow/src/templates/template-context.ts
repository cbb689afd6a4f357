import { Context, type Liquid } from 'liquidjs';
import type { Json } from '../json/json.ts';

/** What a template is filled from. */
export interface TemplateScope {
  values: Readonly<Record<string, Json>>;
  /** What `"now"` means, in epoch milliseconds. */
  now: number;
  /** Sees the result of each `{{ }}` that reads a secret or a customer value. */
  onProtected?(reference: string, value: Json): void;
  /** Writes a marker in place of each such result. */
  masked?: boolean;
}

export class TemplateContext extends Context {
  readonly scope: TemplateScope;

  constructor(liquid: Liquid, scope: TemplateScope) {
    super(scope.values, liquid.options, { sync: true }, { liquid });
    this.scope = scope;
  }

  /** Liquid reads a field of null as null. Here it is missing, like any other field that is not there. */
  override readProperty(...[object, key]: Parameters<Context['readProperty']>): unknown {
    return object === null ? undefined : super.readProperty(object, key);
  }
}
