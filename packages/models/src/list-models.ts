import type { Dialect } from './dialects/dialect.ts';
import type { Connection } from './http/connection.ts';

const MAX_PAGES = 100;

/** Reads every page of a provider's model list. */
export async function listModels(dialect: Dialect, connection: Connection, signal: AbortSignal): Promise<string[]> {
  const names = new Set<string>();
  let cursor: string | undefined;
  try {
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const url = connection.locate(dialect.modelListPath(cursor));
      const page = dialect.readModelList(JSON.parse(await connection.text({ method: 'GET', url, signal })));
      for (const name of page.names) names.add(name);
      cursor = page.cursor;
      if (!cursor) return [...names];
    }
    throw new Error(`The model list has more than ${MAX_PAGES} pages`);
  } catch (error) {
    signal.throwIfAborted();
    throw connection.explain(error);
  }
}
