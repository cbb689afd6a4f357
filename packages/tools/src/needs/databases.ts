import type { Connection } from '@bridle/flow';
import type { Databases } from '../sql/databases.ts';
import type { Job, SqlResult } from '../sql/session.ts';
import type { BoundCall } from './need.ts';

interface Sql {
  runSql(connection: Connection, job: Omit<Job, 'seconds'>): Promise<SqlResult>;
}

export function databases({ caller, binding, step }: BoundCall, services: { databases: Databases }): Sql {
  const seconds = binding.config.timeout ?? binding.spec.timeout ?? 0;
  return {
    async runSql(connection, job) {
      await step.waitForCapacity();
      return services.databases.run(caller.owner, connection, { ...job, seconds }, step.signal);
    },
  };
}
