import { LiquidError, Output, Tag, type Template, TypeGuards, toValueSync } from 'liquidjs';
import type { Json } from '../json/json.ts';
import { compileTerm, compileValue } from './compile-value.ts';
import { type Encoding, encodedBase } from './encodings.ts';
import { isProtected, type Read, readsIn, referencesIn } from './expressions.ts';
import { writtenText } from './file-text.ts';
import { reasonOf } from './fill-errors.ts';
import { filters } from './filters.ts';
import { hintForSyntax } from './habits.ts';
import { liquid } from './liquid.ts';
import { prepareOutput, prepareText } from './output.ts';
import type { Position } from './position.ts';
import { plainPathOf, treeOf } from './syntax.ts';
import { blaming, prepareTag } from './tags.ts';
import type { TemplateContext } from './template-context.ts';

/** `isRequired` when filling is sure to fail without it, and `isExposed` when no marker can take its place. */
export type TextRead = Read & { isRequired: boolean; isExposed: boolean };

/** One string's Liquid, parsed. */
export interface ParsedText {
  reads(): TextRead[];
  /** What is wrong with it, though it can be filled. */
  faults: string[];
  fill(context: TemplateContext): Json;
  /** The field whose value it is, if it is one `{{ }}` with no filter and nothing protected. */
  field?: string[];
}

/** The tags that hand a value on under another name. */
const passingOn = ['assign', 'capture', 'for'];

function* descendants(templates: Template[]): Generator<Template> {
  for (const template of templates) {
    yield template;
    if (template.children) yield* descendants(toValueSync(template.children(false, true)));
  }
}

function fieldOf({ value }: Output): string[] | undefined {
  return plainPathOf(treeOf(value.initial.postfix)) as string[] | undefined;
}

/** The field that an output begins with, unless it has a default. */
function requiredBy(template: Template): string | undefined {
  if (!(template instanceof Output) || template.value.filters[0]?.name === 'default') return undefined;
  return JSON.stringify(fieldOf(template));
}

/** A fault in this `{{ }}` or tag, with what to write instead if it is a habit from another language. */
function withHint(reason: string, source: string): string {
  const hint = !reason.includes('not closed') && hintForSyntax(source, (name) => filters.has(name));
  const code = source.replace(/^\{\{ (.*) \}\}$/, '$1');
  return hint ? `${code.length > 80 ? 'This' : `“${code}”`} is not Liquid. ${hint}` : reason;
}

function parseTemplates(source: string): Template[] {
  try {
    return liquid.parse(source);
  } catch (error) {
    if (!(error instanceof LiquidError)) throw error;
    const { input, begin } = error.token;
    const opening = Math.max(input.lastIndexOf('{{', begin), input.lastIndexOf('{%', begin), 0);
    const start = input[opening - 1] === '{' ? opening - 1 : opening;
    throw new Error(withHint(reasonOf(error), /^.*?[%}]\}+/s.exec(input.slice(start))?.[0] ?? ''));
  }
}

/** Whether data would be encoded where a URL needs its scheme and its host. */
function beginsWithEncodedData(templates: Template[]): boolean {
  const [first, next] = templates.filter(({ token }) => token.getText().trim() !== '');
  if (templates.length === 1 || !(first instanceof Output) || first.value.filters.at(-1)?.name === 'raw') return false;
  return !next || (TypeGuards.isHTMLToken(next.token) && !/^s?:\/\//i.test(next.token.getText()));
}

/** Parses a string's Liquid, with every `{{ }}` made to encode its data. `isLenient` reads what is missing as null. */
export function parseText(source: string, encoding: Encoding, isLenient: boolean = false): ParsedText {
  const templates = parseTemplates(source);
  const faults = new Set(encoding === 'url' && beginsWithEncodedData(templates) ? [encodedBase] : []);
  const exposed = new Set<unknown>();
  let whole: ParsedText['fill'] | undefined;
  let field: ParsedText['field'];

  for (const template of descendants(templates)) {
    const hinted = (fault: string): string => withHint(fault, template.token.getText());
    const position: Position = {
      compile: compileTerm,
      isLenient,
      items: [],
      isCompared: false,
      object: (fault) => void faults.add(hinted(fault)),
      refuse(fault) {
        throw new Error(fault);
      },
    };
    try {
      if (template instanceof Output) {
        const reads = referencesIn([template]);
        const evaluate = blaming(template.value, compileValue(template.value, position));
        const read = prepareOutput(template, evaluate, reads, encoding);
        if (templates.length > 1 || templates[0] !== template) continue;
        whole = read;
        if (template.value.filters.length === 0 && !reads.some(isProtected)) field = fieldOf(template);
      } else if (template instanceof Tag) prepareTag(template, position);
      else prepareText(template);
    } catch (error) {
      throw new Error(hinted(reasonOf(error)));
    }
    if (!(template instanceof Tag && passingOn.includes(template.name))) continue;
    for (const [root, name] of referencesIn([template])) {
      if (root === 'secrets') throw new Error(`A secret cannot pass through "${template.name}". Write it with {{ }}`);
      if (root === 'customer') exposed.add(name);
    }
  }

  let found: Read[] | undefined;
  const reads: ParsedText['reads'] = () => {
    found ??= readsIn(templates);
    const required = new Set(isLenient ? [] : templates.map(requiredBy));
    return found.map((read) => ({
      ...read,
      isRequired: required.has(JSON.stringify(read.reference)),
      isExposed: read.reference[0] === 'customer' && exposed.has(read.reference[1]),
    }));
  };
  const parsed = { reads, faults: [...faults] };
  const readWhole = whole;
  if (readWhole && (encoding === 'value' || encoding === 'address')) return { ...parsed, fill: readWhole, field };
  if (readWhole && encoding !== 'html')
    return { ...parsed, fill: (context) => writtenText(readWhole(context), context.scope) };
  return { ...parsed, fill: (context) => liquid.renderSync(templates, context) };
}
