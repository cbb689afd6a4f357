import { BridleError } from '@bridle/flow';
import type pg from 'pg';

/** What a database holds of an installation. */
export interface Contents {
  hasAccount: boolean;
  /** Whether anything was encrypted with a master key. */
  hasKey: boolean;
}

interface Facts {
  encoding: string;
  role: string;
  database: string;
  schema: string | null;
  mayCreateTables: boolean | null;
  mayCreateSchema: boolean;
  tables: { schema: string; name: string; owner: string; isOwn: boolean }[];
}

/** One statement, so that it sees all or none of what a process that starts at the same moment makes. */
const FACTS = `
  select current_setting('server_encoding') as encoding, quote_ident(current_user) as role,
    quote_ident(current_database()) as database, quote_ident(current_schema()) as schema,
    has_schema_privilege(current_schema(), 'create') as "mayCreateTables",
    has_database_privilege(current_database(), 'create') as "mayCreateSchema",
    (select coalesce(json_agg(json_build_object('schema', relnamespace::regnamespace::text, 'name', relname,
        'owner', relowner::regrole::text, 'isOwn', pg_has_role(relowner, 'usage')) order by relname), '[]')
      from pg_class
      where relkind in ('r', 'p', 'v', 'm', 'f')
        and (relnamespace::regnamespace::text in (quote_ident(current_schema()), 'pgboss') or relname = 'kysely_migration')
        and oid not in (select objid from pg_depend where classid = 'pg_class'::regclass and deptype = 'e')) as tables`;

const CONTENTS = 'select exists (select from owners) as "hasAccount", exists (select from settings) as "hasKey"';

function refuse(detail: string, code: string = 'unusable_database'): never {
  throw new BridleError(code, detail);
}

/** Refuses a database that Bridle could not work in, with the remedy. It creates nothing. */
export async function inspect(pool: pg.Pool): Promise<Contents> {
  const facts = (await pool.query<Facts>(FACTS)).rows[0] as Facts;
  const { encoding, role, database, schema, tables } = facts;
  if (encoding !== 'UTF8') {
    refuse(
      `The database ${database} is encoded in ${encoding}, and Bridle needs UTF8. Make one with: CREATE DATABASE name OWNER ${role} ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0`,
    );
  }
  const here = tables.filter((table) => table.schema === schema);
  const queue = tables.filter((table) => table.schema === 'pgboss');
  const marks = here.filter(({ name }) => name === 'kysely_migration' || name === 'owners');
  const isInstalled = marks.length === 2;
  if (!isInstalled) assertVacant(facts);
  const alien = [...marks, ...queue].find(({ isOwn }) => !isOwn);
  if (alien) {
    refuse(
      `The table ${alien.schema}.${alien.name} belongs to the role ${alien.owner}, not to ${role}. Connect as that role, or run: GRANT ${alien.owner} TO ${role}`,
    );
  }
  const remedy = `Have an administrator run: ALTER DATABASE ${database} OWNER TO ${role}`;
  if (!facts.mayCreateTables) {
    const grant = `GRANT USAGE, CREATE ON SCHEMA ${schema ?? 'public'} TO ${role}`;
    refuse(`The role ${role} may not create tables in ${database}. ${remedy}; ${grant}`);
  }
  if (queue.length === 0 && !facts.mayCreateSchema)
    refuse(`The role ${role} may not create the queue’s schema in ${database}. ${remedy}`);
  if (!isInstalled) return { hasAccount: false, hasKey: false };
  return (await pool.query<Contents>(CONTENTS)).rows[0] as Contents;
}

/** Others' tables could clash with those of this or a later version, and would count against the size limit. */
function assertVacant({ database, schema, tables }: Facts): void {
  const remedy = 'Create a new database for Bridle';
  const other = tables.find((table) => table.name === 'kysely_migration' && table.schema !== schema);
  if (other) {
    refuse(
      `The database ${database} has an installation already, in the schema ${other.schema}. ${remedy}, or connect as the role ${other.owner} with that search_path.`,
      'not_empty',
    );
  }
  const foreign = tables.find((table) => table.schema === schema && !table.name.startsWith('kysely_'));
  if (foreign)
    refuse(`The database ${database} is not empty (see its table "${foreign.name}"). ${remedy}.`, 'not_empty');
}
