import type { BridleError, Json, JsonObject } from '@bridle/flow';
import { afterAll, beforeAll } from 'vitest';
import { createSandbox, type PythonCall, type Sandbox, type SandboxOptions } from '../index.ts';

export interface TestSandbox {
  sandbox: Sandbox;
  call(source: string, given?: JsonObject, changes?: Partial<PythonCall>): Promise<Json>;
  /** The error of a call that must fail. */
  failure(source: string, given?: JsonObject, changes?: Partial<PythonCall>): Promise<BridleError>;
}

/** A source whose `run` has these lines as its body. */
export function body(...lines: string[]): string {
  return `def run():\n${lines.map((line) => `    ${line}\n`).join('')}`;
}

/** A real sandbox for the tests of one file or group. */
export function useSandbox(options: SandboxOptions = { size: 1 }): TestSandbox {
  const sandbox = createSandbox(options);
  const call: TestSandbox['call'] = (source, given = {}, changes = {}) =>
    sandbox.call({
      owner: 'ada',
      source,
      arguments: given,
      files: [],
      saveFile: () => Promise.reject(new Error('This test stores no files.')),
      timeoutSeconds: 25,
      signal: new AbortController().signal,
      request: () => Promise.reject(new Error('This test has no network.')),
      onPrinted: () => {},
      ...changes,
    });
  // The first use in a checkout builds the image.
  beforeAll(() => call(body('pass')).then(() => {}), 180_000);
  afterAll(() => sandbox.close());
  const failure: TestSandbox['failure'] = (...given) =>
    call(...given).then(
      (result) => Promise.reject(new Error(`The call gave ${JSON.stringify(result)}`)),
      (error: BridleError) => error,
    );
  return { sandbox, call, failure };
}
