import type { ModelMessage, ModelPart } from '@bridle/flow';

/** Whether any of the model's earlier replies has such a part. */
export function hasPart(messages: readonly ModelMessage[], test: (part: ModelPart) => boolean): boolean {
  return messages.some((message) => message.role === 'assistant' && message.reply.parts.some(test));
}
