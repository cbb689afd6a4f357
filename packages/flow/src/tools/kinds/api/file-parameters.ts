import { takesFiles } from '../../../files/file-value.ts';
import type { ApiParameter } from '../../reviewed/api-parameter.ts';
import type { ApiTool } from './api-tool.ts';
import { requestSlots } from './request-fields.ts';
import type { Part, RequestPattern } from './request-pattern.ts';

/** The parameter that is all of these parts. */
export function soleParameter([part, other]: Part[] = []): string | undefined {
  return typeof part === 'object' && 'parameter' in part && other === undefined ? part.parameter : undefined;
}

/** How many files a parameter's place can take: the whole body takes one, and a whole part of a form is repeated. */
export function roomForFiles(request: RequestPattern, id: string): 'none' | 'one' | 'many' {
  if (requestSlots(request).filter(({ parameter }) => parameter === id).length > 1) return 'none';
  if (soleParameter(request.body) === id) return 'one';
  return request.multipart?.some(({ value }) => soleParameter(value) === id) ? 'many' : 'none';
}

/** Why a parameter cannot be the file that its schema says it is. */
export function fileFault({ request }: ApiTool, parameter: ApiParameter): string | undefined {
  const { id, schema, class: kind, required } = parameter;
  if (!takesFiles(schema)) return undefined;
  const room = roomForFiles(request, id);
  if (room === 'none') return 'A file can only be the whole body, or a whole part of a multipart form.';
  if (room === 'one' && schema.type === 'array') return 'The body can be one file, and not a list of them.';
  if (kind === 'ai' || (kind === 'fixed' && !required)) return undefined;
  return 'A file comes with each call, so it is AI-fillable. To send the same one always, set it in the flow’s node.';
}
