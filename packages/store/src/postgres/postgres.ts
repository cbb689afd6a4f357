import { BridleError } from '@bridle/flow';
import {
  type ColumnDefinitionNode,
  DataTypeNode,
  Kysely,
  PostgresDialect,
  type PostgresPool,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  type QueryCompiler,
  RawNode,
} from 'kysely';
import type pg from 'pg';
import { migrate } from '../migrations/migrate.ts';
import type { Database, Tables } from '../tables.ts';
import { failed, openPool, query } from './connection.ts';

const CONNECTIONS = 8;

/** Text sorts by its bytes, as in SQLite, whatever the database's locale: run ids must sort by age. */
class Compiler extends PostgresQueryCompiler {
  protected override visitColumnDefinition(node: ColumnDefinitionNode): void {
    const isText = DataTypeNode.is(node.dataType) && node.dataType.dataType === 'text';
    super.visitColumnDefinition(isText ? { ...node, dataType: RawNode.createWithSql('text collate "C"') } : node);
  }
}

class Dialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new Compiler();
  }
}

/** One transaction at a time, as in SQLite, so that what one has read still holds when it writes. Runs use none. */
const BEGIN = "begin; select pg_advisory_xact_lock(hashtextextended('bridle transaction', 0))";

function forKysely(pool: pg.Pool): PostgresPool {
  const connect = async (): Promise<PostgresPoolClient> => {
    const client = await pool.connect().catch(failed);
    const run = async (text: string, parameters: readonly unknown[]): Promise<unknown> =>
      text === 'begin' ? query(client, BEGIN).then(() => ({ command: 'BEGIN' })) : query(client, text, parameters);
    return { query: run, release: (discard?: boolean) => client.release(discard) } as PostgresPoolClient;
  };
  return { connect, end: () => pool.end(), options: pool.options };
}

/** Opens a PostgreSQL database, creating Bridle's tables in it or migrating them as needed. */
export async function openPostgres(url: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new BridleError('invalid_setting', 'A database URL is written postgres://USER:PASSWORD@HOST:5432/DATABASE.');
  }
  // Compiling a query that the planner thinks costly takes a hundred times as long as running it.
  const pool = openPool(url, { max: CONNECTIONS, onConnect: (client) => client.query('set jit = off') });
  const database = new Kysely<Tables>({ dialect: new Dialect({ pool: forKysely(pool) }) });
  try {
    await Promise.try(() => pool.query('select 1')).catch((error: NodeJS.ErrnoException) => {
      const remedy = error.code === 'ERR_INVALID_URL' ? ' Percent-encode any / ? # or @ in its password.' : '';
      throw new BridleError('cannot_connect', `Cannot connect to PostgreSQL: ${error.message || error.code}.${remedy}`);
    });
    await migrate(database, { serial: 'bigserial', date: 'timestamptz', boolean: 'boolean', storedByKey: '' });
    return database;
  } catch (error) {
    await pool.end();
    throw error;
  }
}
