import { BridleError, type RequestField } from '@bridle/flow';
import { transportHeaders } from '@bridle/tools/http';
import { headerName } from '../openapi/pairs.ts';

export function refuse(detail: string): never {
  throw new BridleError('invalid_request', detail);
}

/** Refuses a name that cannot be written here, or that one of the `neighbours` has. A query or a form may repeat one. */
export function checkFieldName(name: string, syntax: RequestField['syntax'], neighbours: readonly string[]): void {
  const isHeader = syntax === 'header';
  if (name === '') refuse('A field needs a name.');
  if ((isHeader || syntax === 'cookie') && !headerName.test(name))
    refuse(`A ${syntax}’s name has only letters, digits and signs such as - and _, with no space or colon.`);
  if (isHeader && transportHeaders.has(name.toLowerCase())) refuse(`The connection sets ${name} itself.`);
  const isSame = (other: string): boolean => (isHeader ? other.toLowerCase() === name.toLowerCase() : other === name);
  if (syntax !== 'pair' && syntax !== 'multipart' && neighbours.some(isSame))
    refuse(`The request has ${name} already. Change that one, or remove it first.`);
}
