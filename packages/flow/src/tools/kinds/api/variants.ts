import { takesFiles } from '../../../files/file-value.ts';
import type { ApiParameter } from '../../reviewed/api-parameter.ts';
import { isReplacedKey } from '../../reviewed/idempotency.ts';
import type { ApiTool } from './api-tool.ts';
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
 * A draft that sends just what was pasted: examples, placeholders and all, with its secrets from the vault. A
 * customer's value becomes fixed but keeps its `field`, by which it is masked. No file was pasted, so the test brings one.
 */
export function asImported(tool: ApiTool): ApiTool {
  const fix = (parameter: ApiParameter): ApiParameter =>
    (parameter.class === 'secret' && parameter.secret) || takesFiles(parameter.schema)
      ? parameter
      : { ...parameter, class: 'fixed', required: parameter.required && parameter.placeholder === undefined };
  const hasOwnKey = tool.parameters.some((each) => isReplacedKey(tool, each) && each.example !== undefined);
  return { ...tool, idempotent: tool.idempotent && !hasOwnKey, parameters: tool.parameters.map(fix) };
}
