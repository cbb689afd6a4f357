import { liquid, orUndefined, type Reference, referencesIn, referencesInFilter } from '@bridle/flow';
import { Output, Tag, type Template, type Token, TypeGuards } from 'liquidjs';

/** A stretch of a template that writes data. What it only tests, or looks up by, is not among its `references`. */
export interface DataPiece {
  references: Reference[];
  /** Absent for a tag or an assigned name, whose result may be anything made from what it reads. */
  filters?: string[];
  /** The `{{ }}` as it was typed. */
  source?: string;
}

/** A stretch of a template: its own text, data, or the branches of an `if` or a `case`. */
export type Piece = string | DataPiece | { branches: Piece[][] };

type Conditional = Tag & { branches: { templates: Template[] }[]; elseTemplates?: Template[] };

function writtenBy(token: unknown): Reference[] {
  if (TypeGuards.isFilteredValueToken(token)) return referencesIn(`{{ ${token.getText()} }}`);
  if (Array.isArray(token)) return token.flatMap(writtenBy);
  if (!TypeGuards.isPropertyAccessToken(token)) return [];
  if (token.variable) return writtenBy(token.variable);
  const keyOf = (part: Token): Reference[number] =>
    TypeGuards.isPropertyAccessToken(part) ? null : ((part as Token & { content?: string | number }).content ?? null);
  return [token.props.map(keyOf)];
}

function outputPieces({ value: { initial, filters }, token }: Output): Piece[] {
  const [first] = initial.postfix;
  // Every operator gives true or false.
  const operands = initial.postfix.length === 1 ? writtenBy(first) : [];
  const references = [
    ...operands,
    ...filters.flatMap((filter) => [...writtenBy(filter.args), ...referencesInFilter(filter)]),
  ];
  const data = { references, filters: filters.map(({ name }) => name), source: token.getText() };
  const last = filters.at(-1);
  const [lead] = last?.name === 'prepend' ? last.args : [];
  if (TypeGuards.isQuotedToken(lead)) return [lead.content, data];
  const beginsWithText = TypeGuards.isQuotedToken(first) && data.filters.every((name) => name === 'append');
  return beginsWithText ? [first.content, data] : [data];
}

/** What each name that the template has assigned was made from. */
type Locals = Map<unknown, Reference[]>;

function withLocals(piece: Piece, locals: Locals): Piece {
  if (typeof piece === 'string' || 'branches' in piece) return piece;
  const behind = piece.references.flatMap(([root]) => locals.get(root) ?? []);
  return behind.length === 0 ? piece : { references: [...new Set([...piece.references, ...behind])] };
}

function piecesIn(templates: Template[], locals: Locals): Piece[] {
  return templates.flatMap((template): Piece[] => {
    if (template instanceof Output) return outputPieces(template).map((piece) => withLocals(piece, locals));
    if (!(template instanceof Tag)) return [template.token.getText()];
    if (['if', 'unless', 'case'].includes(template.name)) {
      const { branches, elseTemplates = [] } = template as Conditional;
      const bodies = [...branches.map((branch) => branch.templates), elseTemplates];
      return [{ branches: bodies.map((body) => piecesIn(body, locals)) }];
    }
    const piece = withLocals({ references: referencesIn([template]) }, locals) as DataPiece;
    if (template.name !== 'assign' && template.name !== 'capture') return [piece];
    // A name that is assigned in one branch keeps its earlier value in the others.
    for (const { content } of (template as Template).localScope?.() ?? []) {
      locals.set(content, [...new Set([...(locals.get(content) ?? []), ...piece.references])]);
    }
    return [];
  });
}

/** What a string's Liquid writes, in order. */
export function piecesOf(source: string): Piece[] {
  if (!/\{[{%]/.test(source)) return [source];
  // Validation reports what does not parse, and the flow cannot run.
  return orUndefined(() => piecesIn(liquid.parse(source), new Map())) ?? [];
}
