import type { ChatAnswer } from '@bridle/api';
import { askedArguments, copyJson, type ModelReply, replyText, type ToolDefinition } from '@bridle/flow';
import { checkValue, dropOptionalNulls } from '@bridle/flow/schema';

/** A model's reply as the caller gets it, with each call checked against the caller's own tools. */
export function toAnswer(model: string, reply: ModelReply, tools: readonly ToolDefinition[]): ChatAnswer {
  const text = replyText(reply);
  const parts = reply.parts.filter((part) => part.type === 'call');
  const asked = parts.map(({ id, name, arguments: written }) => ({ id, name, arguments: askedArguments(written) }));
  const calls = asked.map((call, index) => {
    const rejection = parts[index]?.fault;
    if (rejection !== undefined) return { ...call, fault: rejection };
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) return { ...call, fault: `There is no tool "${call.name}".` };
    if (typeof call.arguments === 'string') return { ...call, fault: 'The arguments are not a JSON object.' };
    const values = copyJson(call.arguments);
    dropOptionalNulls(tool.parameters, values);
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
