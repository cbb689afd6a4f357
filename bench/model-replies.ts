// Plays recorded replies of model providers to a published agent: node bench/model-replies.ts FILE [--crossed]
// Each line of FILE is {protocol, host, model, status, contentType, body}. The agent has tools and memory, and meets
// each reply with an output schema and without. A stream goes to a watched run and a whole reply to an unwatched one,
// or with --crossed the other way round.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { faultsOf } from './replies/judge.ts';
import { isStream, meaningOf, type Recording } from './replies/recording.ts';
import { startStage } from './replies/stage.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { crossed: { type: 'boolean', default: false } },
});
const [file] = positionals;
if (!file) throw new Error('Name the file of recorded replies: node bench/model-replies.ts FILE');
const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
const recordings = lines.map((line): Recording => JSON.parse(line));

await using stage = await startStage();
const wrong = new Set<Recording>();
for (const [index, recording] of recordings.entries()) {
  const meaning = meaningOf(recording);
  for (const hasSchema of [true, false]) {
    const observed = await stage.play(recording, meaning, {
      hasSchema,
      isWatched: isStream(recording) !== values.crossed,
    });
    const faults = [...faultsOf(recording, meaning, observed)];
    if (faults.length === 0) continue;
    wrong.add(recording);
    const subject = `Line ${index + 1}, ${recording.protocol} of ${recording.host}, ${hasSchema ? 'with' : 'no'} schema`;
    console.log(`${subject}: wrong ${faults.join(', ')}. ${observed.error?.detail.slice(0, 160) ?? ''}`);
  }
}

for (const [protocol, group] of Map.groupBy(recordings, (recording) => recording.protocol))
  console.log(`${protocol.padEnd(10)} ${group.filter((recording) => !wrong.has(recording)).length} of ${group.length}`);
console.log(`Right on ${recordings.length - wrong.size} of ${recordings.length} replies`);
process.exitCode = wrong.size > 0 ? 1 : 0;
