import {
  ExactInteger,
  isJsonObject,
  type Json,
  type JsonObject,
  limits,
  parseForeignJson,
  parseForeignNumber,
  toBridleError,
} from '@bridle/flow';
import { CORE_SCHEMA, defineScalarTag, floatCoreTag, intCoreTag, load, mergeTag, YAMLException } from 'js-yaml';
import { invalid, textOf } from './document.ts';

const exactIntegerTag = defineScalarTag<unknown>(intCoreTag.tagName, {
  ...intCoreTag,
  resolve: (source, ...rest) =>
    /^[-+]?\d{16,4096}$/.test(source) ? ExactInteger.from(BigInt(source)) : intCoreTag.resolve(source, ...rest),
});
const exactDecimalTag = defineScalarTag<unknown>(floatCoreTag.tagName, {
  ...floatCoreTag,
  resolve: (source, ...rest) =>
    /^-?(0|[1-9]\d{0,99})\.\d{1,100}$/.test(source)
      ? parseForeignNumber(source)
      : floatCoreTag.resolve(source, ...rest),
});
// The core schema has no dates, so they stay strings.
const schema = CORE_SCHEMA.withTags(mergeTag, exactIntegerTag, exactDecimalTag);

function checkExpansion(document: Json): void {
  let count = 0;
  function visit(value: Json, depth: number): void {
    if (++count > limits.openApiValues || depth > limits.jsonDepth) {
      throw invalid('The document’s aliases repeat without end, or expand to too much. Use $ref in their place.');
    }
    if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) visit(item, depth + 1);
  }
  visit(document, 0);
}

/** What pasting brings along, and the parser's reason does not name. */
const slips: [RegExp, string][] = [
  [/^\s*```/, ' Remove the Markdown fence around it.'],
  [/^\s*\/[/*]/, ' Remove the comment at its top.'],
  [/[:\n]\u00a0/, ' It has no-break spaces where plain ones belong.'],
];

function parseYaml(text: string): Json {
  try {
    return load(text, { schema }) as Json;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // The library's own message quotes the lines around, which may hold a secret.
    const place = error.mark ? ` at line ${error.mark.line + 1}, column ${error.mark.column + 1}` : '';
    const slip = slips.find(([pattern]) => pattern.test(text))?.[1] ?? '';
    throw invalid(`The document is not valid JSON or YAML${place}: ${error.reason}.${slip}`);
  }
}

function parse(text: string): Json {
  try {
    if (text.trimStart().startsWith('{')) return parseForeignJson(text, 'The document');
  } catch (error) {
    // YAML reads JSON with a trailing comma too, and names the line of a fault.
    if (toBridleError(error).code !== 'invalid_json') throw error;
  }
  const document = parseYaml(text);
  checkExpansion(document);
  return document;
}

/** Parses a document, and checks that it is OpenAPI in a version that we read. */
export function readDocument(text: string): JsonObject {
  if (text.trim() === '') throw invalid('The document is empty.');
  if (/^\s*https?:\/\/\S+\s*$/.test(text))
    throw invalid('This is an address, and not a document. Import it by its URL.');
  const document = parse(text);
  const version = isJsonObject(document) ? textOf(document.openapi ?? document.swagger) : '';
  if (!isJsonObject(document) || version === '') {
    throw invalid('This is not an OpenAPI document: it has no “openapi” or “swagger” version at its top.');
  }
  if (!/^(?:2(?:\.0)?|3(?:\.[01](?:\..*)?)?)$/.test(version)) {
    throw invalid(`The document is OpenAPI ${version}. Versions 2, 3.0 and 3.1 can be imported.`);
  }
  if (!isJsonObject(document.paths)) throw invalid('The document has no “paths”, so there is nothing to call.');
  return document;
}
