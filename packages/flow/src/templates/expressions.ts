import { type Template, type Token, TypeGuards, toValueSync } from 'liquidjs';
import { liquid } from './liquid.ts';
import { fieldPath } from './list-filters.ts';
import {
  type Chain,
  type FilterCall,
  isChain,
  isRead,
  itemExpressionOf,
  plainPathOf,
  quotedText,
  treeOf,
} from './syntax.ts';

/** What a template reads: `["order", "items", 0]`. A part that is computed at run time is null. */
export type Reference = (string | number | null)[];

/** One place at which a template reads. */
export interface Read {
  reference: Reference;
  /**
   * - `indirect`: inside an argument's own expression or a computed name. A stored version may read anything there.
   * - `item`: a field of a list's items, through a loop's variable or a filter. The list has a read of its own.
   */
  kind: 'direct' | 'indirect' | 'item';
}

/** Where an expression stands. */
interface Place {
  /** The names that the template has given, each with the items that it stands for, if those are known. */
  locals: Map<unknown, Reference | undefined>;
  kind: Read['kind'];
  found: Read[];
}

/** The filters whose first argument names a field of each item. */
export const takingField = /^(where|reject|find|find_index|has|group_by|map|sort|sort_natural|sum|uniq|compact)$/;
const keepingItems = /^((where|reject)(_exp)?|sort|sort_natural|uniq|compact|reverse)$/;

/** Whether a reference is to a secret or a customer value. */
export function isProtected([root]: Reference): boolean {
  return root === 'secrets' || root === 'customer';
}

/** Whether a part of a reference may stand for an item of a list. */
export function picksItem(part: Reference[number] | undefined): boolean {
  return typeof part === 'string' ? /^(first|last|-?\d+)$/.test(part) : part !== undefined;
}

/** One part of a path, or null if it is computed. */
export function keyOf(token: Token): Reference[number] {
  return 'content' in token && typeof token.content !== 'object' ? (token.content as string | number) : null;
}

/** What the items are of the list that a token names. */
function itemsOf(token: unknown, { locals }: Place): Reference | undefined {
  const [root, ...rest] = plainPathOf(token as Token) ?? [];
  const list = locals.has(root) ? locals.get(root) : root === undefined ? undefined : [root];
  return list && [...list, ...rest, null];
}

function visitFilter(filter: FilterCall, items: Reference | undefined, place: Place, inner: Place): void {
  visit(filter.args, inner);
  const field = takingField.test(filter.name) && quotedText(filter.args[0]);
  if (items && field) place.found.push({ reference: [...items, ...fieldPath(field)], kind: 'item' });
  const { item, chain } = itemExpressionOf(filter) ?? {};
  if (chain) visitChain(chain, { ...place, locals: new Map(place.locals).set(item, items) }, 'indirect');
}

/** `inFilters` is the kind of what the expressions of its `_exp` filters read. */
function visitChain({ initial, filters }: Chain, place: Place, inFilters: Read['kind']): void {
  visit(initial.postfix, place);
  let items = itemsOf(treeOf(initial.postfix), place);
  for (const filter of filters) {
    visitFilter(filter, items, { ...place, kind: inFilters }, place);
    if (!keepingItems.test(filter.name)) items = undefined;
  }
}

function visit(part: unknown, place: Place): void {
  if (Array.isArray(part)) for (const each of part) visit(each, place);
  else if (isChain(part)) visitChain(part, place, TypeGuards.isFilteredValueToken(part) ? 'indirect' : place.kind);
  else if (TypeGuards.isRangeToken(part)) visit([part.lhs, part.rhs], place);
  else if (isRead(part)) {
    const indirect: Place = { ...place, kind: 'indirect' };
    const [root = null, ...rest] = part.props.map(keyOf);
    const items = place.locals.get(root);
    if (part.variable) visit(part.variable, indirect);
    else if (items) place.found.push({ reference: [...items, ...rest], kind: 'item' });
    else if (!place.locals.has(root))
      place.found.push({ reference: [root, ...rest], kind: root ? place.kind : 'indirect' });
    for (const key of part.props) visit(key, isRead(key) ? place : indirect);
  }
}

function visitTemplates(templates: Template[], place: Place): void {
  for (const template of templates) {
    const parts = [...(template.arguments?.() ?? [])];
    const [variable, ...others] = template.blockScope?.() ?? [];
    // A loop's `offset: continue` is a word of Liquid's.
    visit(variable ? parts.filter((part) => String(plainPathOf(part as Token)) !== 'continue') : parts, place);
    for (const { content } of template.localScope?.() ?? []) place.locals.set(content, undefined);
    if (!template.children) continue;
    const { locals } = place;
    const outer = (variable ? [variable, ...others] : []).map(
      (name) => [name, locals.has(name), locals.get(name)] as const,
    );
    const items = itemsOf(parts[0], place);
    for (const [name] of outer) locals.set(name, name === variable ? items : undefined);
    visitTemplates(toValueSync(template.children(false, true)), place);
    for (const [name, wasGiven, before] of outer) wasGiven ? locals.set(name, before) : locals.delete(name);
  }
}

function collect(walk: (place: Place) => void): Read[] {
  const found: Read[] = [];
  walk({ locals: new Map(), kind: 'direct', found });
  return [...new Map(found.map((read) => [JSON.stringify(read), read])).values()];
}

const ownReferences = (reads: Read[]): Reference[] =>
  reads.filter(({ kind }) => kind !== 'item').map(({ reference }) => reference);

/** All that some templates read, but for the names that they give themselves. */
export function readsIn(templates: Template[]): Read[] {
  return collect((place) => visitTemplates(templates, place));
}

export function referencesIn(source: string | Template[]): Reference[] {
  return ownReferences(readsIn(typeof source === 'string' ? liquid.parse(source) : source));
}

/** What a token, a chain or a list of them reads. */
export function referencesOf(part: unknown): Reference[] {
  return ownReferences(collect((place) => visit(part, place)));
}

/** What the expression of a filter such as `where_exp` reads besides its item. */
export function referencesInFilter(filter: FilterCall): Reference[] {
  const { item, chain } = itemExpressionOf(filter) ?? {};
  return referencesOf(chain).filter(([root]) => root !== item);
}
