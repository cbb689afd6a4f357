import type { Json, JsonObject } from '@bridle/flow';
import type { BoundCall } from './need.ts';

export interface VaultValues {
  /** The `secrets` and `customer` values that its binding declares. */
  readonly readable: JsonObject;
  /** Those of the readable customer's fields that are shown as they are. */
  readonly visible: JsonObject;
  /** Has a value that is not from a vault redacted like one that is. */
  protect(reference: string, value: Json, name: string): void;
}

export function vault({ binding, values }: BoundCall): VaultValues {
  const readable = values.readableBy(binding);
  return {
    readable,
    visible: Object.fromEntries(
      Object.entries(readable.customer).filter(([name]) => values.visible.has(`customer.${name}`)),
    ),
    protect: (reference, value, name) => values.note(reference, value, name),
  };
}
