import { BridleError, type JsonObject, type PythonTool, toBridleError } from '@bridle/flow';
import { type ToolBehaviour, withNeeds } from '../../tool-behaviour.ts';
import { PythonNetwork } from './python-network.ts';

/** Runs a Python tool in the sandbox. All its requests together are one call, and at most one write. */
export function pythonBehaviour(tool: PythonTool): ToolBehaviour<JsonObject> {
  return withNeeds(['sandbox', 'network'], (values, context) => async () => {
    const network = new PythonNetwork(context, tool.effect === 'write' || context.effect === 'write');
    const [outcome] = await Promise.allSettled([
      context.runPython({
        source: tool.source,
        arguments: values,
        timeoutSeconds: tool.timeout,
        request: (request) => network.send(request),
      }),
    ]);
    // Whatever Python made of it, a write with no reply is for a person to settle.
    const unanswered = await network.unansweredWrite();
    if (unanswered && context.effect === 'write') throw new BridleError('no_reply', unanswered);
    if (outcome.status === 'fulfilled') return outcome.value;
    const error = toBridleError(outcome.reason);
    throw error.delivery ? error : error.with({ delivery: 'answered' });
  });
}
