import { type Kysely, sql } from 'kysely';

const classNames = { ai: 'AI-fillable', customer: 'Customer', secret: 'Secret', fixed: 'Fixed' };
const settingNames = {
  followRedirects: 'follow redirects',
  argument: 'name for the model',
  field: 'customer field',
  schema: 'constraints',
};

const named = (names: Record<string, string>, key: string): string => names[key] ?? key;

/** A line that 0.1.0 wrote, in the studio's words. */
function reworded(line: string): string {
  return line
    .replace(
      /\) class: "(\w+)" → "(\w+)"$/,
      (_, from, to) => `): ${named(classNames, from)} → ${named(classNames, to)}`,
    )
    .replace(/(?<=^Added .*\) as )\w+$/, (key) => named(classNames, key))
    .replace(/^followRedirects(?=: )|(?<=^[^:]*\) )(?:argument|field|schema)(?=: | changed$)/, (key) =>
      named(settingNames, key),
    );
}

export async function toolHistory(database: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ owner: string; name: string; revision: number; changes: string }>`
    select owner, name, revision, changes from tool_revisions`.execute(database);
  for (const { owner, name, revision, changes } of rows) {
    const lines = JSON.stringify((JSON.parse(changes) as string[]).map(reworded));
    if (lines === changes) continue;
    await sql`update tool_revisions set changes = ${lines}
      where owner = ${owner} and name = ${name} and revision = ${revision}`.execute(database);
  }
}
