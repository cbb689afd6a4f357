import { type FlowFile, isJsonObject, type Json, statedAnswer } from '@bridle/flow';

/** Why a flow may not suit a chat box, which sends `{message}` and shows text. */
export function chatFaults({ nodes }: FlowFile, exampleInput: Json): string[] {
  const others = isJsonObject(exampleInput) ? Object.keys(exampleInput).filter((name) => name !== 'message') : [];
  const hasText = nodes.some(
    ({ kind, config }) => kind === 'respond' && statedAnswer(config.value ?? null) !== undefined,
  );
  return [
    others.length > 0 && `The chat box sends only message, and this flow’s input also has ${others.join(', ')}.`,
    !hasText && 'This flow’s output has no text to show. Have it respond with text, or with a field named answer.',
  ].filter((fault) => fault !== false);
}
