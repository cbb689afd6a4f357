import { nextTableToTidy } from '@bridle/store';
import type { DataTables, StoredTable, TableStore } from '@bridle/store/data-tables';
import type { Scope } from '../../platform/http/handler.ts';
import type { Job } from '../../platform/jobs/jobs.ts';
import { defineService, type Services } from '../../platform/services.ts';

export const tableStore = defineService(async ({ store, cluster, environment }): Promise<TableStore> => {
  const { TableStore } = await import('@bridle/store/data-tables');
  return new TableStore({
    database: store.database,
    writer: store.writer,
    exclusively: (name, work) => cluster.exclusively(name, work),
    charactersPerWorkspace: environment.limits.tableDataPerAccount,
  });
});

export async function tablesOf({ services, principal }: Pick<Scope, 'services' | 'principal'>): Promise<DataTables> {
  return (await tableStore(services)).of(principal.workspace);
}

const definitions = defineService(({ caches }) => caches.create<StoredTable | undefined>({ max: 2000 }));

/** Saves a call one query. Its counts may be old, and a change reads the table again. */
export function findCachedTable(services: Services, owner: string, name: string): Promise<StoredTable | undefined> {
  return definitions(services).get(`${owner}/${name}`, async (dependOn) => {
    dependOn(owner);
    return (await tableStore(services)).of(owner).find(name);
  });
}

/** Removes the rows of deleted tables, and finishes changes of columns. `data_tables.tidy_at` is the queue. */
export function tidyTables(services: Services): Job {
  return {
    async runDue(stopping) {
      const due = await nextTableToTidy(services.store.database);
      if (!due || due.at > Date.now()) return due?.at;
      await (await tableStore(services)).tidy(due.id, stopping).catch((error) => {
        if (!stopping.aborted) throw error;
      });
      await services.caches.clear(due.owner);
      return Date.now();
    },
  };
}
