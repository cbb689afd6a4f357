import type { Context, Emitter, Output, Template } from 'liquidjs';
import type { Json } from '../json/json.ts';
import { marker } from '../tools/markers.ts';
import { type Encoding, encode } from './encodings.ts';
import { isProtected, type Reference } from './expressions.ts';
import { writtenText } from './file-text.ts';
import { blame } from './fill-errors.ts';
import type { Evaluate } from './position.ts';
import { assertFits } from './sizes.ts';
import type { TemplateContext } from './template-context.ts';

function write(emitter: Emitter, text: string): void {
  assertFits(emitter.buffer.length + text.length);
  emitter.write(text);
}

/** Holds a template's own text to the limit on a value, which it can pass in a loop. */
export function prepareText(template: Template): void {
  const text = (template.token as Template['token'] & { getContent(): string }).getContent();
  template.render = (_context: Context, emitter: Emitter): void => write(emitter, text);
}

/** Makes one `{{ }}` encode its data when it is part of a text, and returns the way to read its value alone. */
export function prepareOutput(
  output: Output,
  evaluate: Evaluate,
  reads: readonly Reference[],
  encoding: Encoding,
): Evaluate<Json> {
  const lastFilter = output.value.filters.at(-1)?.name;
  const after = output.token.input.slice(output.token.end);
  const protectedBy = reads
    .filter(isProtected)
    .map((path) => path.slice(0, 2).join('.'))
    .join(',');

  const isMasked = ({ scope }: TemplateContext): boolean =>
    scope.masked === true && !protectedBy.split(',').every((name) => scope.visible?.has(name));

  const read = (context: TemplateContext): Json => {
    const value = evaluate(context) ?? null;
    if (!protectedBy) return value;
    context.scope.onProtected?.(protectedBy, value);
    return isMasked(context) ? marker(protectedBy) : value;
  };
  (output as Template).render = (context: Context, emitter: Emitter): void => {
    const value = read(context as TemplateContext);
    const isMarker = protectedBy && isMasked(context as TemplateContext);
    try {
      const text = writtenText(value, (context as TemplateContext).scope);
      const encoded = isMarker ? text : encode(encoding, text, emitter.buffer, lastFilter, after);
      if (encoded !== value) context.memoryLimit.use(encoded.length);
      write(emitter, encoded);
    } catch (error) {
      throw blame(error, reads, (context as TemplateContext).scope);
    }
  };
  return read;
}
