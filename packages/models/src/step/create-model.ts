import type { JsonSchema } from '@bridle/flow';
import type { Dialect, SdkCall, SdkModel } from '../dialects/dialect.ts';
import type { Connection } from '../http/connection.ts';
import type { Model, ModelRequest } from '../model.ts';
import { backOff } from './back-off.ts';
import { toSdkPrompt } from './prompt.ts';
import { streamStep } from './read-stream.ts';
import { toReply } from './reply.ts';
import { toSdkTools } from './tools.ts';

/** `enforced` is the schema that the provider is asked to hold the answer to, if any. */
function toSdkCall(request: ModelRequest, dialect: Dialect, enforced: JsonSchema | undefined): SdkCall {
  const { options } = request;
  const tools = toSdkTools(request.tools);
  return {
    prompt: toSdkPrompt(request, dialect.marksFailures),
    tools,
    // The tools stay declared on the last step, since a history of calls may be rejected without them.
    toolChoice: tools && !request.mayCallTools ? { type: 'none' } : undefined,
    responseFormat: enforced && { type: 'json', schema: enforced },
    providerOptions: dialect.providerOptions?.(enforced),
    temperature: options.temperature,
    topP: options.topP,
    maxOutputTokens: options.maxTokens,
    reasoning: options.reasoning,
    seed: options.seed,
    stopSequences: options.stop?.length ? options.stop : undefined,
    abortSignal: request.signal,
  };
}

/** One step of one model, with its retries. */
export function createModel(name: string, dialect: Dialect, connection: Connection): Model {
  let sdk: SdkModel | undefined;
  const unenforceable = new WeakSet<JsonSchema>();

  return async (request) => {
    const { signal, output, onText } = request;
    sdk ??= await dialect.load(name, connection);
    const canEnforce = output && !unenforceable.has(output) && dialect.canConstrain(output, request.tools.length > 0);
    let enforced = canEnforce ? output : undefined;
    let retries = 0;
    let hasStreamed = false;

    function passOn(text: string): void {
      hasStreamed = true;
      onText?.(text);
    }

    for (;;) {
      signal.throwIfAborted();
      const call = toSdkCall(request, dialect, enforced);
      try {
        const result = onText ? await streamStep(sdk, call, passOn) : await sdk.generate(call);
        if (output && canEnforce && !enforced) unenforceable.add(output);
        return toReply(result, request);
      } catch (thrown) {
        signal.throwIfAborted();
        const error = connection.explain(thrown, name);
        if (hasStreamed) throw error;
        // Which models and servers take which schemas is known only by asking. The instructions state it too.
        if (enforced && error.code === 'model_rejected') enforced = undefined;
        else await backOff(error, retries++, request);
      }
    }
  };
}
