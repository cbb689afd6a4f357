import { singular } from './name-forms.ts';

const people = 'customer|cust|user|shopper|member|subscriber|patient|buyer|guest|requester|contact|person|account';
const details =
  'e_?mail(?:_address)?|phone(?:_number)?|mobile(?:_number)?|telephone|msisdn|(?:first|last|full|given|family)_?name' +
  '|surname|date_of_birth|birth_?date|dob|ssn|iban';
const person = new RegExp(`^(?:${people})$`);
const personId = new RegExp(`(?:^|_)(${people})(?:_?(?:id|uid|uuid|guid|gid|number|no|ref))?$`);
const personDetail = new RegExp(`(?:^|_)(?:${people})_(name|address|street|city|zip|postcode|postal_code|login)$`);
const detail = new RegExp(`(?:^|_)(${details})$`);

/** Ids that say by themselves that they are a customer's, as Stripe's and Shopify's do. */
export const customerIdShape = /(?:cus|cust|customer)[_-](?=[A-Za-z]{0,30}\d)[A-Za-z\d]{2,40}/;
const customerId = new RegExp(`^(?:${customerIdShape.source}|gid://\\w+/(?:Customer|User)/\\w+)$`);

export interface CustomerGuess {
  field: string;
  reason: string;
  unsure: boolean;
}

/** Whether a word, such as `customers`, names the people whom an agent serves. */
export function namesPeople(word: string): boolean {
  return person.test(singular(word));
}

/** The guess for one of a list, where a run has only one customer. */
export function ofSeveral(guess: CustomerGuess | undefined): CustomerGuess | undefined {
  return (
    guess && { ...guess, reason: 'A list that says whose data this is, though a run has one customer', unsure: true }
  );
}

/** Whether a value belongs to the customer, and as which field. `keys` is its path, in snake case. */
export function guessCustomer(keys: string[], text: string | undefined): CustomerGuess | undefined {
  const key = keys.at(-1) ?? '';
  if (text === '' || keys.some((each) => /^(?:from|sender|reply_to)(?:_|$)/.test(each))) return undefined;
  if (text !== undefined && text.length < 255 && /^[^\s@<>:/]+@[^\s@<>]+\.[a-z]{2,}$/i.test(text)) {
    return { field: 'email', reason: 'The value is an email address', unsure: false };
  }
  if (text !== undefined && /^(?:whatsapp:|tel:)?\+\d[\d ()-]{7,18}$/.test(text)) {
    return { field: 'phone', reason: 'The value is a phone number', unsure: false };
  }
  if (customerId.test(text ?? '')) return { field: 'id', reason: 'The value reads as a customer’s id', unsure: false };
  if (/^(?:uids?|cid)$/.test(key))
    return { field: 'id', reason: 'Its name often stands for a user’s id', unsure: true };
  const one = key.replace(/(?<=(?:^|_|user|customer)(?:id|uuid)|email|phone|phone_number)(?:s|_list|_in)$/, '');
  if (one !== key) return ofSeveral(guessCustomer([...keys.slice(0, -1), one], undefined));
  // GraphQL and RPC wrap the noun: updateCustomer(input: {id}), users_by_pk(id).
  const holder = keys.slice(0, -1).findLast((each) => !/^(?:input|where|filter|by)$/.test(each)) ?? '';
  const parent = singular(holder.replace(/^(?:get|find|fetch|update|delete)_|_(?:by_[a-z]+|update|delete)$/g, ''));
  const full = person.test(parent) ? `${parent}_${key}` : key;
  const owner = personId.exec(full)?.[1];
  if (owner && !/\s/.test(text ?? '')) {
    const unsure = /account|contact/.test(owner) || full === 'user';
    const reason = unsure ? `The ${owner} could be the customer’s or your own` : 'Its name says whose data this is';
    return { field: 'id', reason, unsure };
  }
  const named = (detail.exec(key) ?? personDetail.exec(full))?.[1] ?? (owner && 'name');
  if (named) {
    const field = /mail/.test(named) ? 'email' : /phone|mobile|msisdn/.test(named) ? 'phone' : named;
    return { field, reason: 'Its name says that it is a personal detail', unsure: false };
  }
  const isAddress = /^(?:(?:shipping|billing|delivery)_)?address$/;
  if (isAddress.test(key) || isAddress.test(parent)) {
    const field = isAddress.test(key) ? key : `${parent}_${key}`;
    return { field: field.slice(0, 64), reason: 'An address could be on file or given in the chat', unsure: true };
  }
  return undefined;
}
