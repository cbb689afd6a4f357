import { Output, Tag, type Template, type Token, TypeGuards, toValueSync } from 'liquidjs';
import { orUndefined } from '../error.ts';
import { keyOf, takingField } from '../templates/expressions.ts';
import { liquid } from '../templates/liquid.ts';
import { fieldPath } from '../templates/list-filters.ts';
import {
  type FilterCall,
  isChain,
  isOperation,
  isRead,
  itemExpressionOf,
  quotedText,
  treeOf,
} from '../templates/syntax.ts';
import { type Origin, originAfter, unknownOrigin } from './origin.ts';

/** Gives the new spelling of each name that changes. */
export interface Renaming {
  /** The names as they were. */
  names: readonly string[];
  /** A node's id. `locals` are the names that the template has given at that place. */
  id?(id: string, locals: ReadonlyMap<string, unknown>): string | undefined;
  /** A field of an object. */
  field?(owner: Origin, name: string): string | undefined;
  /** A text that a value holds, or is compared with. */
  text?(holder: Origin, text: string): string | undefined;
}

/** A template's new text, and the origin of its value. */
interface Renamed {
  text: string;
  origin: Origin;
}

type Locals = Map<string, Origin>;

const quote = (text: string, mark = '"'): string =>
  mark + text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`) + mark;

/** Follows the values through one string of Liquid, and respells the names in it. All else stays as it was typed. */
class TemplateRenamer {
  readonly #source: string;
  readonly #renaming: Renaming;
  readonly #originOf: (name: string) => Origin;
  readonly #edits = new Map<number, { end: number; text: string }>();

  constructor(source: string, renaming: Renaming, originOf: (name: string) => Origin) {
    this.#source = source;
    this.#renaming = renaming;
    this.#originOf = originOf;
  }

  /** Throws if it does not parse. */
  rename(locals: Locals): Renamed {
    const templates = liquid.parse(this.#source);
    const origin = this.#visitTemplates(templates, locals);
    return { text: this.#edited(), origin };
  }

  #edited(): string {
    return [...this.#edits]
      .sort(([a], [b]) => b - a)
      .reduce((source, [begin, { end, text }]) => source.slice(0, begin) + text + source.slice(end), this.#source);
  }

  #respell(token: Token, name: string | undefined): void {
    if (name === undefined) return;
    const { begin, end } = token;
    if (TypeGuards.isQuotedToken(token)) {
      if (name !== token.content) this.#edits.set(begin, { end, text: quote(name, this.#source[begin]) });
    } else if (/^[A-Za-z_][\w-]*$/.test(name)) this.#edits.set(begin, { end, text: name });
    // The brackets take the place of the dot.
    else this.#edits.set(begin - 1, { end, text: `[${quote(name)}]` });
  }

  #compare(holder: Origin, other: unknown): void {
    if (TypeGuards.isQuotedToken(other)) this.#respell(other, this.#renaming.text?.(holder, other.content));
  }

  #visitTemplates(templates: Template[], locals: Locals): Origin {
    const origins = templates.map((template) => this.#visitTemplate(template, locals));
    return (templates.length === 1 && templates[0] instanceof Output && origins[0]) || unknownOrigin;
  }

  #visitTemplate(template: Template, locals: Locals): Origin {
    const parts = [...(template.arguments?.() ?? [])];
    const [origin = unknownOrigin] = parts.map((part) => this.#visit(part, locals));
    if (template instanceof Tag && template.name === 'case') for (const part of parts) this.#compare(origin, part);
    for (const { content } of template.localScope?.() ?? []) locals.set(content, origin);
    if (!template.children) return origin;
    const [variable] = template.blockScope?.() ?? [];
    const hidden = variable && locals.get(variable);
    if (variable) locals.set(variable, origin.at(null));
    this.#visitTemplates(toValueSync(template.children(false, true)), locals);
    if (variable) hidden ? locals.set(variable, hidden) : locals.delete(variable);
    return origin;
  }

  #visit(part: unknown, locals: Locals): Origin {
    if (isChain(part)) {
      const initial = this.#visitTerm(treeOf(part.initial.postfix), locals);
      return part.filters.reduce((value, filter) => this.#visitFilter(filter, value, locals), initial);
    }
    if (Array.isArray(part)) for (const each of part) this.#visit(each, locals);
    if (TypeGuards.isRangeToken(part)) this.#visit([part.lhs, part.rhs], locals);
    if (!isRead(part)) return unknownOrigin;

    let origin = part.variable && this.#visit(part.variable, locals);
    for (const token of part.props) {
      const key = keyOf(token);
      this.#visit(token, locals);
      if (typeof key !== 'string') origin = origin?.at(key) ?? unknownOrigin;
      else if (origin) {
        this.#respell(token, this.#renaming.field?.(origin, key));
        origin = origin.at(key);
      } else {
        if (!locals.has(key)) this.#respell(token, this.#renaming.id?.(key, locals));
        origin = locals.get(key) ?? this.#originOf(key);
      }
    }
    return origin ?? unknownOrigin;
  }

  #visitTerm(term: ReturnType<typeof treeOf>, locals: Locals): Origin {
    if (!isOperation(term)) return this.#visit(term, locals);
    const [left, right] = [this.#visitTerm(term.left, locals), this.#visitTerm(term.right, locals)];
    this.#compare(left, term.right);
    this.#compare(right, term.left);
    if (term.operator === 'contains') this.#compare(left.at(null), term.right);
    return unknownOrigin;
  }

  #visitFilter(filter: FilterCall, value: Origin, locals: Locals): Origin {
    const [first, second] = filter.args;
    const { item, chain } = itemExpressionOf(filter) ?? {};
    let key = unknownOrigin;
    this.#visit(filter.args, locals);
    if (item && TypeGuards.isQuotedToken(second)) {
      const inner = new TemplateRenamer(second.content, this.#renaming, this.#originOf);
      key = inner.#visit(chain, new Map(locals).set(item, value.at(null)));
      this.#respell(second, inner.#edited());
    } else if (takingField.test(filter.name) && quotedText(first)) {
      key = this.#visitFieldName(first as Token, value.at(null));
      this.#compare(key, second);
    }
    return originAfter(filter.name, value, key);
  }

  /** A filter's argument that names a field of each item, as in `map: "result.url"`. */
  #visitFieldName(token: Token, item: Origin): Origin {
    const before = quotedText(token) ?? '';
    const { text, origin } = renameInFieldName(before, item, this.#renaming);
    if (text !== before) this.#respell(token, text);
    return origin;
  }
}

/** Renames in the name of a field of each item, such as `result.url`. */
export function renameInFieldName(text: string, item: Origin, renaming: Renaming): Renamed {
  const before = text === '.' ? [] : (orUndefined(() => fieldPath(text)) ?? [text]);
  const after: (string | number)[] = [];
  let origin = item;
  for (const key of before) {
    after.push(renaming.field?.(origin, String(key)) ?? key);
    origin = origin.at(key);
  }
  const needsBrackets = after.some((key) => /[.[]/.test(String(key)));
  const name = needsBrackets ? after.map((key) => `[${quote(String(key))}]`).join('') : after.join('.');
  return { text: after.some((key, index) => key !== before[index]) ? name : text, origin };
}

/** Renames in a template. In one that does not parse, each `{{ }}` that does is still renamed. */
export function renameInTemplate(
  text: string,
  renaming: Renaming,
  originOf: (name: string) => Origin,
  locals?: Locals,
): Renamed {
  if (!/\{[{%]/.test(text)) return { text, origin: unknownOrigin };
  try {
    return new TemplateRenamer(text, renaming, originOf).rename(new Map(locals));
  } catch {
    const inOutput = (part: string): string =>
      part === text ? part : renameInTemplate(part, renaming, originOf, locals).text;
    return { text: text.replace(/\{\{[^{}]*\}\}/g, inOutput), origin: unknownOrigin };
  }
}
