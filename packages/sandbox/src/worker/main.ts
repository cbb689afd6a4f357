// A worker process. It is bundled into the image's folder, and after its start never returns to the event loop.
import { frameKinds } from '../frames.ts';
import { megabyte } from '../limits.ts';
import { boot } from './boot.ts';
import { Bridge } from './bridge.ts';
import { Channel } from './channel.ts';
import { saveFiles } from './files.ts';
import { saveMemory } from './memory.ts';
import { crash, receive, send } from './pipe.ts';

// Memory never shrinks, and all of it is restored after each job. So a worker that has grown makes way for a new one.
const toleratedGrowth = 16 * megabyte;
const greatestGrowth = 128 * megabyte;
const jobsAfterGrowth = 100;

// A terminal's Ctrl-C reaches the whole group, but it is for the server to say when a call ends.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

const bridge = new Bridge();
const interpreter = await boot(import.meta.dirname, bridge);
const { exports, pyodide, entry } = interpreter;
const restoreFiles = saveFiles(pyodide._module.FS);
const restoreMemory = saveMemory(interpreter);
const startBytes = exports.memory.buffer.byteLength;
globalThis.gc?.();

function doJob(): Buffer {
  bridge.channel = new Channel(receive());
  try {
    if (exports.PyObject_CallNoArgs(entry) !== 0 && bridge.channel.outcome) return bridge.channel.outcome;
  } catch (error) {
    const isOverflow = error instanceof RangeError && error.message.includes('call stack');
    crash(isOverflow ? 'the recursion is too deep' : `the interpreter failed (${error})`);
  }
  crash('the code left the interpreter unable to answer');
}

for (let grownJobs = 0; grownJobs < jobsAfterGrowth; ) {
  send(frameKinds.ready);
  send(frameKinds.outcome, doJob());
  const growth = exports.memory.buffer.byteLength - startBytes;
  if (growth > greatestGrowth) break;
  if (growth > toleratedGrowth) grownJobs++;
  restoreMemory();
  restoreFiles();
}
process.exit(0);
