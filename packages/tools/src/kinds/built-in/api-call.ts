import { invalidArguments } from '../../failures.ts';
import { refusePlaceholders } from '../../http/placeholder-credentials.ts';
import { prepareRequest } from '../../http/prepare-request.ts';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

export const apiCall: BuiltIn<'api_call'> = withNeeds(['network', 'files'], (values, context) => {
  const { method, body } = values;
  const isEmpty = Object.keys(body).length === 0;
  if (isEmpty && method !== 'GET' && method !== 'DELETE') {
    throw invalidArguments(`A ${method} request needs a body with at least one field.`);
  }
  refusePlaceholders(values);
  return prepareRequest({ ...values, body: isEmpty ? null : body }, context, { exact: true });
});
