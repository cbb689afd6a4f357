import type { Json } from '@bridle/flow';
import type { PythonCall, Sandbox } from '@bridle/sandbox';
import type { BoundCall } from './need.ts';

interface Python {
  /** What the code prints is redacted and recorded, for the inspector. */
  runPython(
    code: Pick<PythonCall, 'source' | 'arguments' | 'files' | 'saveFile' | 'timeoutSeconds' | 'request'>,
  ): Promise<Json>;
}

export function sandbox({ caller, step, values }: BoundCall, services: { sandbox: Sandbox }): Python {
  function onPrinted(text: string): void {
    if (text) step.record({ type: 'call.printed', key: step.state.key, text: values.redactor().diagnostic(text) });
  }
  const waitForCapacity = (): Promise<void> | undefined => step.waitForCapacity();
  return {
    runPython: (code) =>
      services.sandbox.call({ ...code, owner: caller.owner, signal: step.signal, waitForCapacity, onPrinted }),
  };
}
