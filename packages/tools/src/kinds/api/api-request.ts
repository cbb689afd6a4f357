import { typeOfFile } from '@bridle/files';
import {
  type ApiParameter,
  type ApiTool,
  asText,
  type FileValue,
  type FilledRequest,
  fileFault,
  filesIn,
  fillRequest,
  importedText,
  type Json,
  type JsonObject,
  mapValues,
  marker,
  parseJson,
  protectedReference,
  readPath,
  refusal,
  type Slot,
  takesFiles,
  valueText,
} from '@bridle/flow';
import { type Pieces, refuseFilesIn } from '../../http/file-body.ts';
import { multipart } from '../../http/multipart.ts';
import { requestHeaders } from '../../http/request-headers.ts';
import type { VaultValues } from '../../needs/vault.ts';

/** A customer's id comes as a header's text, though the API may want a number; and the other way round. */
export function inSchemaType(value: Json, { schema: { type } }: ApiParameter): Json {
  if (type === 'string') return asText(value);
  const isNumeric = (type === 'integer' || type === 'number') && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(asText(value));
  return isNumeric ? parseJson(asText(value)) : value;
}

/** A tool's request for one call. Without a `context`, a marker stands for each protected value but the `visible` fields. */
export function apiRequest(
  tool: ApiTool,
  values: JsonObject,
  context?: VaultValues,
  visible: JsonObject = {},
): FilledRequest {
  const readable = context?.readable;
  function base64(text: string): string {
    if (!context) return text;
    const encoded = Buffer.from(text).toString('base64');
    // A password too short to be looked for by itself is long enough in this form.
    context.protect('header', encoded, 'authorization');
    return encoded;
  }
  function slotText(slot: Slot, parameter: ApiParameter): string | undefined {
    const reference = protectedReference(parameter);
    const value = reference && readPath(readable ?? { customer: visible }, reference);
    if (reference && (readable || value !== undefined))
      return valueText(slot, parameter, inSchemaType(value ?? null, parameter));
    const isPastedCustomer = !readable && parameter.field !== undefined && parameter.example !== undefined;
    if (reference || isPastedCustomer) {
      const masked = marker(reference?.join('.') ?? `customer.${parameter.field}`);
      return `${slot.pairs === undefined ? '' : `${slot.pairs}=`}${slot.as[0] === 'json' ? `"${masked}"` : masked}`;
    }
    if (parameter.class === 'ai') return valueText(slot, parameter, readPath(values, [parameter.argument]));
    if (parameter.example !== undefined || !parameter.required) return importedText(slot, parameter);
    throw refusal('unfilled_parameter', `The tool has no value for ${parameter.name}. Supply one in its review.`);
  }
  const files = (parameter: ApiParameter): FileValue[] | undefined =>
    takesFiles(parameter.schema)
      ? filesIn(parameter.class === 'ai' ? readPath(values, [parameter.argument]) : null)
      : undefined;
  return fillRequest(tool, { slot: slotText, base64, files });
}

/** Refuses a file that would be sent as its id and name. */
export function checkFiles(tool: ApiTool, values: JsonObject): void {
  for (const parameter of tool.parameters) {
    const { argument, schema } = parameter;
    const fault = fileFault(tool, parameter);
    if (fault) throw refusal('invalid_arguments', `${argument}: ${fault}`);
    if (parameter.class === 'ai' && !takesFiles(schema))
      refuseFilesIn(readPath(values, [argument]) ?? null, `The argument "${argument}"`);
  }
}

/** Headers by name, with repeats joined as HTTP allows. */
export function joinedHeaders({ headers }: FilledRequest): Record<string, string> {
  const byName = Map.groupBy(headers, ({ name }) => name.toLowerCase());
  return Object.fromEntries(
    [...byName].map(([lower, same]) => [
      same[0]?.name,
      same.map(({ value }) => value).join(lower === 'cookie' ? '; ' : ', '),
    ]),
  );
}

/** The headers and body as they go on the wire. A line break in a header is refused. */
export function encodeRequest(request: FilledRequest): {
  headers: Record<string, string>;
  body: string | Pieces | undefined;
} {
  // Like curl, send a header's UTF-8 bytes, which Node takes as Latin-1.
  const asBytes = mapValues(joinedHeaders(request), (text) => Buffer.from(text).toString('latin1'));
  const headers = requestHeaders(asBytes);
  if (request.file) return { headers: { 'content-type': typeOfFile(request.file), ...headers }, body: [request.file] };
  if (!request.multipart) return { headers, body: request.body };
  const parts = request.multipart.map(({ file, ...part }) => (file ? { ...part, value: file } : part));
  const { content, contentType } = multipart(parts);
  return { headers: { ...headers, 'content-type': contentType }, body: content };
}
