import { asText, type JsonObject } from '@bridle/flow';
import { evaluate, evaluatePiece, type Read } from '../evaluate.ts';
import type { Fix } from '../finding.ts';
import { type DataPiece, piecesOf } from '../pieces.ts';
import { textIn } from '../value.ts';
import type { Rule } from './rule.ts';

/** Moves each untrusted `{{ }}` to the prompt, under a tag by which the instructions name it. */
function moveToPrompt(node: string, instructions: string, read: Read): Fix | undefined {
  const pieces = piecesOf(instructions).filter((piece) => typeof piece !== 'string');
  const untrusted = pieces.filter((piece) => textIn(evaluatePiece(piece, read)));
  // What stands inside a tag, or reads what one assigned, cannot be moved alone.
  if (!untrusted.every((piece) => 'source' in piece)) return undefined;
  const outputs = new Map((untrusted as DataPiece[]).map(({ source = '', references }) => [source, references[0]]));
  const change = (config: JsonObject): JsonObject => {
    let [kept, prompt] = [asText(config.instructions), asText(config.prompt)];
    for (const [source, reference = []] of outputs) {
      const tag = reference.join('_').replace(/\W/g, '_');
      kept = kept.replaceAll(source, `(see <${tag}> in the message)`);
      prompt = `${prompt}\n\n<${tag}>\n${source}\n</${tag}>`.trimStart();
    }
    return { ...config, instructions: kept, prompt };
  };
  return { label: 'Move it to the prompt', node, change };
}

/** PROMPT_INJECTION: untrusted text speaks with the author's voice. */
export const instructions: Rule = ({ id, kind, config }, { trace, writers }) => {
  if (kind !== 'agent') return [];
  const read = trace.readerFor(id);
  const text = asText(config.instructions);
  const trail = textIn(evaluate(text, read));
  if (!trail) return [];
  const held = trace.contexts.get(id)?.private;
  const stake = writers.has(id) ? 'can write with nobody asked' : held && 'holds private data';
  return [
    {
      category: 'PROMPT_INJECTION',
      severity: stake ? 'high' : 'medium',
      trail,
      explanation: `Text from ${trail.source.name} is placed in the instructions of "${id}", where a model takes it for your own words${stake ? `, and this agent ${stake}` : ''}. Put it in the prompt, or limit it to an enum.`,
      facts: [text.match(/\{[{%][^{}]*\}/g), stake, held?.sources],
      fix: moveToPrompt(id, text, read),
    },
  ];
};
