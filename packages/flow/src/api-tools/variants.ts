import type { ReviewedTool } from '../mcp-tools/mcp-tool.ts';
import type { ApiParameter, ApiTool } from './api-tool.ts';
import { isReplacedKey } from './idempotency.ts';
import type { Part, RequestPattern } from './request-pattern.ts';

/** The request without the pasted spelling of these parameters, whose examples have changed or gone. */
export function withoutSpelling(request: RequestPattern, ids: ReadonlySet<string>): RequestPattern {
  const clean = (parts: Part[]): Part[] =>
    parts.map((part) => {
      if (typeof part === 'string') return part;
      if ('base64' in part) return { base64: clean(part.base64) };
      if ('items' in part) return { ...part, items: part.items.map(clean) };
      return ids.has(part.parameter) ? { ...part, spelled: undefined } : part;
    });
  const cleanField = <Field extends { value: Part[] }>(field: Field): Field => ({
    ...field,
    value: clean(field.value),
  });
  const { method, url, headers, body, multipart } = request;
  return {
    method,
    url: clean(url),
    headers: headers.map(cleanField),
    body: body && clean(body),
    multipart: multipart?.map(cleanField),
  };
}

/**
 * A draft as it is published. A version is kept for good, so it holds only the examples that it sends: any other was
 * somebody's data, or may yet turn out to be a secret.
 */
export function asPublished<Tool extends ReviewedTool>(tool: Tool): Tool {
  const parameters = tool.parameters.map((parameter): ApiParameter => {
    // Left out, the pasted key is not sent even by a step that switches the gate's own off.
    if (isReplacedKey(tool, parameter))
      return { ...parameter, example: undefined, placeholder: undefined, required: false };
    return parameter.class === 'fixed' ? parameter : { ...parameter, example: undefined };
  });
  if (tool.kind === 'mcp') return { ...tool, parameters };
  const unsent = new Set(parameters.filter(({ example }) => example === undefined).map(({ id }) => id));
  return { ...tool, request: withoutSpelling(tool.request, unsent), parameters };
}

/**
 * A draft that sends just what was pasted: examples, placeholders and all, with its secrets from the vault. A
 * customer's value becomes fixed but keeps its `field`, by which it is masked.
 */
export function asImported(tool: ApiTool): ApiTool {
  const fix = (parameter: ApiParameter): ApiParameter =>
    parameter.class === 'secret' && parameter.secret
      ? parameter
      : { ...parameter, class: 'fixed', required: parameter.required && parameter.placeholder === undefined };
  const hasOwnKey = tool.parameters.some((each) => isReplacedKey(tool, each) && each.example !== undefined);
  return { ...tool, idempotent: tool.idempotent && !hasOwnKey, parameters: tool.parameters.map(fix) };
}
