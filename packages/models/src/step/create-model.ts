import { BridleError, type ModelReply, replyText } from '@bridle/flow';
import { type Ask, AskAgain, type Dialect, type Outcome, type Prompt } from '../dialects/dialect.ts';
import type { Connection } from '../http/connection.ts';
import { toFault } from '../http/explain.ts';
import { Fault } from '../http/fault.ts';
import type { Model, ModelRequest } from '../model.ts';
import { backOff } from './back-off.ts';
import { notePrefix } from './bound-thinking.ts';
import { Learned, PromptWriter } from './prompt-writer.ts';
import { rejectedCall } from './rejected-call.ts';
import { toReply } from './reply.ts';
import { ThinkTags } from './think-tags.ts';
import { TryProgress } from './try-progress.ts';

const afterWork = new Set(['model_unavailable', 'model_unfinished', 'model_bad_reply']);

/** A request that reached nobody costs nothing, nor one that was refused, by its status or as its stream began. */
function mayBeBilled(thrown: unknown, { usage, shown }: TryProgress): boolean {
  if (usage.input || shown) return true;
  if (thrown instanceof Fault) return thrown.status === undefined && afterWork.has(thrown.code);
  return !(thrown instanceof BridleError && (thrown.delivery === 'refused' || thrown.delivery === 'unsent'));
}

/** One step of one model, with its retries. Unless it `readsPdfs`, it gets a PDF itself only if that has no text. */
export function createModel(name: string, dialect: Dialect, connection: Connection, readsPdfs: boolean): Model {
  let loading: Promise<Ask> | undefined;
  const learned = new Learned();
  if (!readsPdfs) learned.refusedMedia.add('pdf');
  const tags = new ThinkTags(name);

  /** A call that the provider itself rejects goes back to the model, as any other malformed call does. */
  function asRejectedCall(thrown: unknown, progress: TryProgress): Outcome {
    if (!(thrown instanceof Fault) || thrown.failedCall === undefined) throw thrown;
    const call = rejectedCall(thrown.failedCall, `${connection.quote(thrown.message)}.`);
    return { parts: [{ type: 'text', text: progress.shown }, call], end: 'tool_calls' };
  }

  async function tryOnce(ask: Ask, prompt: Prompt, progress: TryProgress, request: ModelRequest): Promise<ModelReply> {
    const outcome = await ask(prompt, progress).catch((thrown) => asRejectedCall(thrown, progress));
    const reply: ModelReply = { ...toReply(tags.separate(outcome), request.messages), usage: progress.reported() };
    notePrefix(reply.parts, prompt);
    if (reply.cause) reply.cause = connection.quote(reply.cause);
    else progress.showRest(replyText(reply));
    return reply;
  }

  return async (request) => {
    const { signal, output, tools, onText, onTry, onLostTry, renewLimit } = request;
    loading ??= dialect.load(name, connection);
    const ask = await loading;
    const writer = new PromptWriter(request, learned, !!output && dialect.canConstrain(output, tools.length > 0, name));

    let { outputLimit } = request;
    for (let retries = 0, isLost = false; ; ) {
      if (isLost && renewLimit) outputLimit = await renewLimit();
      signal.throwIfAborted();
      onTry?.();
      const prompt = writer.write(outputLimit);
      const progress = new TryProgress(onText, tags.opensInPrompt);
      try {
        const reply = await tryOnce(ask, prompt, progress, request);
        writer.remember();
        return reply;
      } catch (thrown) {
        isLost = mayBeBilled(thrown, progress);
        if (isLost) onLostTry?.(progress.reported());
        signal.throwIfAborted();
        if (thrown instanceof BridleError && thrown.code === 'budget_exceeded') throw thrown;
        if (progress.shown) throw connection.explain(thrown, name);
        if (thrown instanceof AskAgain || writer.giveWay(toFault(thrown), prompt)) continue;
        await backOff(connection.explain(thrown, name), retries++, request);
      }
    }
  };
}
