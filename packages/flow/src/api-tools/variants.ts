import type { ApiParameter, ApiTool } from './api-tool.ts';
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

/** A draft as it is published. A version is kept for good, so it holds nothing of the customer whose request was pasted. */
export function asPublished(tool: ApiTool): ApiTool {
  const ofCustomer = new Set(tool.parameters.filter((parameter) => parameter.class === 'customer').map(({ id }) => id));
  return {
    ...tool,
    request: withoutSpelling(tool.request, ofCustomer),
    parameters: tool.parameters.map((parameter) =>
      ofCustomer.has(parameter.id) ? { ...parameter, example: undefined } : parameter,
    ),
  };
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
  return { ...tool, parameters: tool.parameters.map(fix) };
}
