import type { PublishCheck } from '@bridle/api';
import {
  type ApiParameter,
  asText,
  isJsonObject,
  isReplacedKey,
  type Json,
  originFault,
  originVariableOf,
  type ReviewedTool,
  reviewOf,
  splitAddress,
  type VariableValues,
  withOrigin,
} from '@bridle/flow';
import { credentialShapes } from '@bridle/flow/credentials';
import { classify, isRepeatKey } from './classify.ts';
import { exposedCustomers } from './exposed-customers.ts';
import { spelling } from './findings.ts';
import { isGraphqlDocument } from './graphql-parts.ts';
import { secretsInText } from './secrets-in-text.ts';

export interface PublishContext {
  /** Whether a person has confirmed the draft as it now is. */
  reviewed: boolean;
  /** The vault's secrets, each with the origins that it may be sent to. */
  secrets: ReadonlyMap<string, readonly string[]>;
  /** A stored secret's text. No check shows it. */
  secretValue?(name: string): string;
  /** The variable that holds the tool's origin, if it is set. */
  variables?: VariableValues;
  isPrivateHost(url: URL): boolean;
}

const saysNothing = /^(?:(?:segment|value|param|arg|field|key_name)(?:_?\d+)*|[\d_-]*|[a-pr-z]\d*)$/i;

const SENT_AS_TYPED =
  'a fixed value is sent as it is typed. To send a variable, make this AI-fillable, and set it in the node.';

function check(code: string, title: string, fault: boolean | ApiParameter[], advice: string): PublishCheck {
  if (fault === true) return { code, ok: false, title, detail: advice };
  if (fault === false || fault.length === 0) return { code, ok: true, title };
  const names = [...new Set(fault.map((each) => (each.class === 'ai' ? each.argument : each.name)))];
  const listed = names.slice(0, 5).join(', ') + (names.length > 5 ? ` and ${names.length - 5} more` : '');
  return { code, ok: false, title, detail: `${listed}: ${advice}`, parameters: fault.map(({ id }) => id) };
}

function holdsCredential(place: ApiParameter['in'], name: string, value: Json): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsCredential(place, name, item));
  if (isJsonObject(value))
    return Object.entries(value).some(([key, item]) => holdsCredential(place, `${name}.${key}`, item));
  if (classify({ in: place, name, value }).class === 'secret') return true;
  return (
    typeof value === 'string' && (isGraphqlDocument(value) ? showsCredential(value) : secretsInText(value).length > 0)
  );
}

function showsCredential(text: string): boolean {
  return credentialShapes.some(([pattern]) => text.search(pattern) >= 0);
}

function isExposed({ class: kind, in: place, name, example, description }: ApiParameter): boolean {
  if (kind === 'ai' && showsCredential(description)) return true;
  if (example === undefined || (kind !== 'fixed' && kind !== 'ai')) return false;
  // /sessions/12 gives the name session_id to what is only an id.
  return holdsCredential(
    place === 'argument' ? 'body' : place,
    place === 'path' && name.endsWith('_id') ? 'id' : name,
    example,
  );
}

function isUnfilled(parameter: ApiParameter): boolean {
  if (parameter.class === 'customer') return parameter.field === undefined;
  const isWanted = parameter.required || parameter.placeholder !== undefined;
  return parameter.class === 'fixed' && parameter.example === undefined && isWanted;
}

/** Every check that gates publishing, passed or not. */
export function publishChecks(tool: ReviewedTool, context: PublishContext): PublishCheck[] {
  const ofClass = (kind: ApiParameter['class']): ApiParameter[] =>
    tool.parameters.filter((each) => each.class === kind);
  const review = reviewOf(tool);
  const url = review.destination(withOrigin(tool, context.variables));
  const variable = originVariableOf(tool);
  const variableFault = variable && originFault(variable, context.variables ?? {});
  const origins = ({ secret }: ApiParameter): readonly string[] | undefined => context.secrets.get(secret ?? '');
  const missing = ofClass('secret').filter((each) => !origins(each) && (each.required || each.secret !== undefined));
  const stored = ofClass('secret').filter(origins);
  const hosts = tool.parameters.filter((each) => each.in === 'host');
  const badHosts = hosts.filter(
    ({ class: kind, example }) =>
      kind === 'fixed' &&
      example !== undefined &&
      splitAddress(example)?.rest !== '' &&
      spelling(['origin'], example) === undefined,
  );
  const templated = ofClass('fixed').filter(
    ({ in: place, example }) => place !== 'host' && /\{\{\s*vars\./.test(asText(example)),
  );
  const exposed = tool.parameters.filter(isExposed);
  const literal = JSON.stringify(review.literalRequest?.(tool) ?? url);
  const isPlain = url?.protocol === 'http:' && !context.isPrivateHost(url);
  const clashes = [...Map.groupBy(ofClass('ai'), ({ argument }) => argument).values()].filter(
    ({ length }) => length > 1,
  );
  const vague = ofClass('ai').filter((each) => each.description.trim() === '' && saysNothing.test(each.argument));
  const sent = tool.parameters.filter((each) => !isReplacedKey(tool, each));
  const fixedKeys = sent.filter(
    ({ class: kind, name, example: value }) => kind === 'fixed' && value !== undefined && isRepeatKey({ name, value }),
  );
  return [
    check('unreviewed', 'Review is confirmed', !context.reviewed, 'Look over the draft and confirm the review.'),
    check(
      'unfilled',
      'Every value is filled in',
      [...sent.filter(isUnfilled), ...badHosts],
      'give a fixed parameter its value (for the host, only a scheme and a host), and a customer’s its field.',
    ),
    ...(variable
      ? [check('origin_variable', 'The origin’s variable is set', Boolean(variableFault), variableFault ?? '')]
      : []),
    ...(templated.length > 0
      ? [check('variable_in_value', 'Only the origin is a variable', templated, SENT_AS_TYPED)]
      : []),
    check('secret_missing', 'Secret is in the vault', missing, 'choose a secret from the vault, or add one.'),
    check(
      'secret_exposed',
      'No secret is left in the open',
      exposed.length > 0 ? exposed : showsCredential(`${literal} ${tool.description}`),
      exposed.length > 0
        ? 'this looks like a credential. Make it a secret, or take it out.'
        : 'The request’s text or the tool’s description holds what looks like a credential.',
    ),
    check(
      'customer_exposed',
      'No customer’s value is sent for all',
      exposedCustomers(tool, context.secretValue ?? (() => '')),
      'the pasted customer’s value is in here, and would be sent for every customer. Change the value, make it customer context, or paste the command again.',
    ),
    check(
      'model_host',
      'The model cannot choose the host',
      hosts.filter((each) => each.class === 'ai'),
      'make the host fixed.',
    ),
    check(
      'secret_origin',
      'Secret may go to this host',
      stored.filter((each) => !url || !origins(each)?.includes(url.origin)),
      'the secret is not bound to this tool’s host. Fix the host, and allow it for the secret.',
    ),
    check(
      'plain_http',
      'HTTPS to a public host',
      isPlain && ofClass('secret'),
      'the secret would cross the internet unencrypted. Use https.',
    ),
    check(
      'fixed_idempotency_key',
      'No idempotency key is reused',
      fixedKeys,
      'the API would take every later call for a repeat of the first. For an Idempotency-Key header, mark the tool idempotent. Make any other AI-fillable, or paste the command without it.',
    ),
    check(
      'no_description',
      'The tool is described',
      tool.description.trim() === '',
      'Say what the tool does, so that the model knows when to use it.',
    ),
    check(
      'vague_parameter',
      'Every AI-fillable parameter is described',
      vague,
      'the name tells the model nothing. Rename or describe it.',
    ),
    check(
      'duplicate_argument',
      'Argument names are unique',
      clashes.flat(),
      'more than one parameter has this name. Rename one.',
    ),
  ];
}
