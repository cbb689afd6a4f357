import type { BuiltIn } from './built-in.ts';
import { prepareRequest } from './http/prepare-request.ts';

export const httpRequest: BuiltIn<'http_request'> = (values, context) =>
  prepareRequest(values, context, { exact: false });
