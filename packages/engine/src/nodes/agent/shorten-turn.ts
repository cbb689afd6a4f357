import { asText, type ModelMessage, type ModelPart } from '@bridle/flow';

/** A piece that is cut shorter than this says too little to be worth its room. */
const SHORTEST_PIECE = 100;

export function charactersOf(messages: readonly ModelMessage[]): number {
  return JSON.stringify(messages).length;
}

/** Keeps both ends, since a question often follows a long paste. */
function cut(text: string, most: number): string {
  if (text.length <= most) return text;
  const [head, tail] = [text.slice(0, most / 2), text.slice(-most / 2)];
  return `${head}\n[${text.length - head.length - tail.length} characters are left out of memory]\n${tail}`.toWellFormed();
}

/** A provider's signatures do not fit a changed reply, so they go with the reasoning. */
function cutPart({ metadata: _, ...part }: ModelPart, most: number): ModelPart[] {
  if (part.type === 'reasoning') return [];
  if (part.type === 'text') return [{ ...part, text: cut(part.text, most) }];
  const isShort = part.arguments.length <= most;
  return [isShort ? part : { ...part, arguments: JSON.stringify({ shortened: cut(part.arguments, most) }) }];
}

function cutMessage(message: ModelMessage, most: number): ModelMessage {
  if (message.role === 'user') return { ...message, text: cut(message.text, most) };
  if (message.role === 'assistant')
    return {
      ...message,
      reply: { ...message.reply, parts: message.reply.parts.flatMap((part) => cutPart(part, most)) },
    };
  const results = message.results.map((result) => {
    const text = asText(result.value);
    return text.length <= most ? result : { ...result, value: cut(text, most) };
  });
  return { ...message, results };
}

/** A turn with its longest pieces cut until it fits `room`, and with every call kept. Nothing, if it cannot fit. */
export function shortenTurn(turn: readonly ModelMessage[], room: number): ModelMessage[] | undefined {
  for (let most = room / 2; most >= SHORTEST_PIECE; most /= 2) {
    const shortened = turn.map((message) => cutMessage(message, Math.floor(most)));
    if (charactersOf(shortened) <= room) return shortened;
  }
  return undefined;
}
