import { type Connection, connectionMismatch, refusal } from '@bridle/flow';
import type { BoundCall } from './need.ts';

interface Services {
  openConnection(owner: string, name: string): Promise<Connection | undefined>;
}

interface NodeConnection {
  /** The connection that the node names. A replay has none. */
  connection(): Promise<Connection | undefined>;
}

export function connection({ caller, binding, isReplay }: BoundCall, services: Services): NodeConnection {
  return {
    async connection() {
      if (isReplay) return undefined;
      const name = binding.config.connection ?? '';
      const found = await services.openConnection(caller.owner, name);
      const fault = connectionMismatch(name, found?.connector, binding.spec.connectors ?? []);
      if (fault) throw refusal('connection_missing', fault);
      return found;
    },
  };
}
