import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createDatabase, findPostgres, startPostgres } from '@bridle/store/testing';
import { runSoak } from './soak.ts';

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: '200' },
    seed: { type: 'string', default: String(randomInt(1_000_000)) },
    postgres: { type: 'boolean' },
  },
});
const kills = Number(values.kills);
if (!Number.isInteger(kills) || kills < 20) throw new Error('--kills must be a whole number, 20 or more.');
if (values.postgres && !findPostgres()) throw new Error('--postgres needs PostgreSQL’s programs. Install it first.');

console.log(`${kills} kills on ${values.postgres ? 'PostgreSQL' : 'SQLite'}, with --seed ${values.seed}`);
const postgres = values.postgres ? await startPostgres([]) : undefined;
try {
  const databaseUrl = postgres && (await createDatabase(postgres.url));
  const entry = join(import.meta.dirname, '../../../../../dist/bridle.js');
  const { counts, faults, log } = await runSoak({ kills, seed: values.seed, databaseUrl, entry });
  if (faults.length > 0) console.error(`${log.slice(-20_000)}\n${faults.slice(0, 50).join('\n')}`);
  console.log({ ...counts, faults: faults.length, seconds: Math.round(process.uptime()) });
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await postgres?.close();
}
