import type { Run } from '@bridle/api';
import { goesOn, type RunHandle } from '@bridle/engine';
import { emptyRunState, limits, mapYielding, RepeatFinder, type Step, yieldToEventLoop } from '@bridle/flow';
import { maskHistory } from '@bridle/tools';
import type { Scope } from '../http/handler.ts';
import { jsonHeaders, jsonResponse, whereRunIs } from '../http/problem.ts';
import { CHUNK_CHARACTERS, readState, viewOf, visibleRun } from './run-view.ts';

/** The steps as JSON, each large value in the first place only that has it. Masking copies, so it comes second. */
async function writeSteps({ input, steps }: Run): Promise<string[]> {
  const finder = new RepeatFinder();
  finder.find({ input }, []).keep();
  const written = await mapYielding(steps, (step, index): Step => {
    const found = finder.find(step, ['steps', index]);
    found.keep();
    return found.written;
  });
  return mapYielding(written, (step) => JSON.stringify(maskHistory(step)));
}

async function* inChunks(pieces: readonly string[]): AsyncGenerator<Uint8Array> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    await yieldToEventLoop();
    yield Buffer.from(chunk);
    chunk = '';
  }
  yield Buffer.from(chunk);
}

async function send(run: Run, status: number, more?: Record<string, string>): Promise<Response> {
  // A limited key's.
  if (!run.steps) return jsonResponse(run, status, more);
  const { input, output, steps: _, ...rest } = run;
  const steps = (await writeSteps(run)).map((step, index) => (index > 0 ? `,${step}` : step));
  const [inputJson, outputJson] = await mapYielding([maskHistory(input), output], (value) => JSON.stringify(value));
  const head = `${JSON.stringify(rest).slice(0, -1)},"input":${inputJson}`;
  const pieces = [head, `,"output":${outputJson},"steps":[`, ...steps, ']}'];
  const isShort = pieces.reduce((sum, { length }) => sum + length, 0) < CHUNK_CHARACTERS;
  const body = isShort ? pieces.join('') : ReadableStream.from(inChunks(pieces));
  return new Response(body, { status, headers: { ...jsonHeaders, ...more } });
}

/** Answers with a run, in which a large value stands once however many steps have it. */
export async function runResponse(scope: Scope, id: string): Promise<Response> {
  const record = await visibleRun(scope, id);
  return send(viewOf(scope.principal, record, await readState(scope, record)), 200);
}

/** The 202 for a run, once it is on disk. A large one is not read back, and goes without its input and steps. */
export async function onceStored(scope: Scope, run: RunHandle, bodyBytes: number = 0): Promise<Response> {
  await run.stored();
  return readBack(scope, run, bodyBytes).catch((error) => Promise.reject(goesOn(error, run.id)));
}

async function readBack(scope: Scope, { id, peek }: RunHandle, bodyBytes: number): Promise<Response> {
  const headers = whereRunIs(id);
  const record = await visibleRun(scope, id);
  const inMemory = peek();
  const isLarge = (inMemory?.characters ?? bodyBytes) > limits.acceptedRunCharacters;
  // The state in memory may be ahead of the disk, which the run's row is not.
  const { status, credits, tokens } = record.summary;
  const state = status === 'running' ? emptyRunState() : inMemory?.state;
  if (!isLarge || state?.status !== status)
    return send(viewOf(scope.principal, record, await readState(scope, record)), 202, headers);
  const brief = viewOf(scope.principal, record, { ...state, credits, input: null, steps: new Map() });
  return send(brief.steps ? { ...brief, tokens, isBrief: true } : brief, 202, headers);
}
