import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { referenceFolder, references } from '../docs/references.ts';
import { say } from '../launcher/messages.js';

mkdirSync(referenceFolder, { recursive: true });
for (const [name, text] of references()) writeFileSync(join(referenceFolder, name), text);
say('Wrote docs/reference.');
