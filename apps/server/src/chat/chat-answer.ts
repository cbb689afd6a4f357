import { askedArguments, type ModelReply, mapStrings, replyText, type ToolDefinition } from '@bridle/flow';
import type { ChatAnswer } from '@bridle/flow/api';
import { checkValue } from '@bridle/flow/schema';

/** A model's reply as the caller gets it, with each call checked against the caller's own tools. */
export function toAnswer(model: string, reply: ModelReply, tools: readonly ToolDefinition[]): ChatAnswer {
  const text = replyText(reply);
  const asked = reply.parts.flatMap((part) =>
    part.type === 'call' ? [{ id: part.id, name: part.name, arguments: askedArguments(part.arguments) }] : [],
  );
  const calls = asked.map((call) => {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) return { ...call, fault: `There is no tool "${call.name}".` };
    if (typeof call.arguments === 'string') return { ...call, fault: 'The arguments are not a JSON object.' };
    const values = mapStrings(call.arguments, String);
    return { ...call, arguments: values, fault: checkValue(tool.parameters, values, 'arguments') ?? null };
  });
  return {
    model,
    text,
    calls,
    message: { role: 'assistant', text, calls: asked, reply },
    finish: reply.finish,
    usage: reply.usage,
  };
}
