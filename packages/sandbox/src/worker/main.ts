// A worker process. It is bundled into the image's folder, and after its start never returns to the event loop.
import { frameKinds } from '../frames.ts';
import { megabyte } from '../limits.ts';
import { boot } from './boot.ts';
import { Bridge } from './bridge.ts';
import { Channel, ClosedChannel } from './channel.ts';
import { saveFiles } from './files.ts';
import { saveMemory } from './memory.ts';
import { Packages } from './packages.ts';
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
const fileSystem = pyodide._module.FS;
const files = saveFiles(fileSystem);
const memory = saveMemory(interpreter);
const startBytes = exports.memory.buffer.byteLength;
globalThis.gc?.();

function doJob(channel: Channel): Buffer {
  bridge.channel = channel;
  try {
    if (exports.PyObject_CallNoArgs(entry) !== 0 && bridge.channel.outcome) return bridge.channel.outcome;
  } catch (error) {
    const isOverflow = error instanceof RangeError && error.message.includes('call stack');
    crash(isOverflow ? 'the recursion is too deep' : `the interpreter failed (${error})`);
  }
  crash('the code left the interpreter unable to answer');
}

/** The memory's size after the largest import so far. A new worker would only grow to it again. */
let importedBytes = startBytes;

function preload(imports: string): boolean {
  const channel = new ClosedChannel(Buffer.from(`${JSON.stringify({ task: 'preload', source: imports })}\n`));
  const before = exports.memory.buffer.byteLength;
  const outcome = doJob(channel).toString();
  importedBytes += exports.memory.buffer.byteLength - before;
  return outcome === '{}\ntrue' && !channel.wasUsed;
}

const packages = new Packages({ fileSystem, files, memory, preload });

for (let grownJobs = 0; grownJobs < jobsAfterGrowth; ) {
  send(frameKinds.ready);
  const first = receive();
  const hasPackages = first.kind === frameKinds.packages;
  // The call is not read before its imports are saved, so nothing of it can be in them.
  if (hasPackages) packages.prepare(first.payload);
  send(frameKinds.outcome, doJob(new Channel((hasPackages ? receive() : first).payload)));
  const growth = exports.memory.buffer.byteLength - (hasPackages ? importedBytes : startBytes);
  if (growth > greatestGrowth) break;
  if (growth > toleratedGrowth) grownJobs++;
  memory.restore();
  files.restore();
}
process.exit(0);
