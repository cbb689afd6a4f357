import { type ApiParameter, isJsonObject, type Json, type JsonObject, percentEncode, type Slot } from '@bridle/flow';
import { invalid, listOf, objectOf, resolve, textOf } from './document.ts';
import type { Draft } from './draft.ts';
import { placeKey } from './operations.ts';
import { headerName } from './pairs.ts';
import { prose } from './prose.ts';

interface Requirement {
  name: string;
  scheme: JsonObject;
  scopes: string[];
}

/** `apikey`, `oauth2`, `openidconnect`, `mutualtls`, or the name of an HTTP scheme. */
function kindOf({ type, scheme }: JsonObject): string {
  const [outer, inner] = [type, scheme].map((word) => textOf(word).trim().toLowerCase()) as [string, string];
  return outer === 'http' ? inner : outer;
}

function whyUnusable({ name, scheme }: Requirement): string | undefined {
  const kind = kindOf(scheme);
  if (kind === '') return `${name} is not defined in the document`;
  if (kind === 'apikey') {
    const isPlaced = /^(?:header|query|cookie)$/.test(textOf(scheme.in)) && textOf(scheme.name) !== '';
    const isNamed = scheme.in === 'query' || headerName.test(textOf(scheme.name));
    return isPlaced && isNamed ? undefined : `${name} does not say where its key goes`;
  }
  return /^(?:basic|bearer|token|oauth2|openidconnect)$/.test(kind)
    ? undefined
    : `${name} uses ${kind}, which is not supported`;
}

function oauthNote({ name, scheme, scopes }: Requirement): string {
  const flows = [scheme, ...Object.values(objectOf(scheme.flows)).map(objectOf)];
  const address = (field: string): string | undefined => flows.map((flow) => textOf(flow[field])).find(Boolean);
  const source = address('tokenUrl') ?? address('openIdConnectUrl') ?? address('authorizationUrl');
  const scoped = scopes.length > 0 ? `, with the scopes ${scopes.join(' ')}` : '';
  return `${name} takes an OAuth2 access token${source ? ` from ${source}` : ''}${scoped}. Store a token or an OAuth2 client as its secret.`;
}

function apply(draft: Draft, requirement: Requirement): void {
  const { scheme } = requirement;
  const kind = kindOf(scheme);
  const place = (kind === 'apikey' ? scheme.in : 'header') as ApiParameter['in'];
  const name = kind === 'apikey' ? textOf(scheme.name) : 'Authorization';
  if (draft.taken.has(placeKey(place, name))) {
    draft.notes.add(`The security scheme ${requirement.name} is left out: ${name} is filled already.`);
    return;
  }
  draft.taken.add(placeKey(place, name));

  function secret(input: Pick<ApiParameter, 'in' | 'name'>, placeholder: string, as: Slot['as'], unsure = false): Slot {
    const schema = { type: 'string', description: prose(scheme.description, 1000) };
    const guess = { class: 'secret', reason: `Part of the security scheme ${requirement.name}`, unsure } as const;
    return { parameter: draft.add({ ...input, schema, required: true }, guess, placeholder), as };
  }

  if (kind === 'basic') {
    // Some APIs take their key as the user.
    const user = secret({ in: 'auth', name: 'user' }, '<USER>', ['user'], true);
    const password = secret({ in: 'auth', name: 'password' }, '<PASSWORD>', []);
    draft.headers.push({ name, value: ['Basic ', { base64: [user, ':', password] }] });
  } else if (kind !== 'apikey') {
    draft.headers.push({
      name,
      value: [kind === 'token' ? 'Token ' : 'Bearer ', secret({ in: place, name }, '<TOKEN>', [])],
    });
    if (kind === 'oauth2' || kind === 'openidconnect') draft.notes.add(oauthNote(requirement));
  } else {
    const key = (as: Slot['as']): Slot => secret({ in: place, name }, '<API_KEY>', as);
    if (place === 'header') draft.headers.push({ name, value: [key([])] });
    else if (place === 'query') draft.query.push([`${percentEncode(name)}=`, key(['url'])]);
    else draft.cookies.push([`${name}=`, key(['cookie'])]);
  }
}

/** Adds the secrets of the first way to sign in that we can use. */
export function addSecurity(draft: Draft): void {
  const { document, operation } = draft;
  const schemes = objectOf(document.securityDefinitions ?? objectOf(document.components).securitySchemes);
  const toRequirement = ([name, scopes]: [string, Json]): Requirement => ({
    name,
    scheme: resolve(document, schemes[name]),
    scopes: listOf(scopes).map(textOf),
  });
  const security = operation.fields.security ?? document.security ?? [];
  if (!Array.isArray(security) || !security.every(isJsonObject))
    throw invalid('Its “security” is not a list of objects.');
  const ways = security.map((way) => Object.entries(objectOf(way)).map(toRequirement));
  if (ways.length === 0) return;
  const usable = ways.find((way) => !way.some(whyUnusable));
  if (!usable) throw invalid(`There is no way to sign in: ${ways.flat().map(whyUnusable).filter(Boolean).join('; ')}.`);
  for (const requirement of usable) apply(draft, requirement);
  if (usable.length === 0 && ways.length > 1) draft.notes.add('Signing in is optional, so no credential is sent.');
  const others = ways
    .filter((way) => way !== usable && way.length > 0)
    .map((way) => way.map(({ name }) => name).join(' with '));
  if (others.length > 0) draft.notes.add(`These other ways to sign in are left out: ${others.join(', ')}.`);
}
