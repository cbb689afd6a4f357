import { type JsonObject, type Part, percentEncode } from '@bridle/flow';
import { isSwagger, listOf, objectOf, textOf } from './document.ts';
import type { Draft } from './draft.ts';
import { placeKey } from './operations.ts';
import { inputOf, valueParts } from './request-parameters.ts';

/** Percent-encodes what a URL cannot hold, and leaves what is encoded already. */
const literal = (text: string): string => encodeURI(text.toWellFormed()).replace(/%25([\da-f]{2})/gi, '%$1');

function serverUrl({ document, operation, notes }: Draft): string {
  if (isSwagger(document)) {
    const schemes = listOf(operation.fields.schemes ?? document.schemes);
    const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
    const host = textOf(document.host).replace(/^https?:\/\/|\/$/g, '');
    return `${host && `${scheme}://${host}`}/${textOf(document.basePath).replace(/^\//, '')}`;
  }
  const levels = [operation.fields, operation.pathItem, document];
  const servers = levels.map((level) => listOf(level.servers)).find((list) => list.length > 0) ?? [];
  const others = servers.slice(1).map((server) => textOf(objectOf(server).url).replace(/(?<=\/\/)[^/]*@|\?.*/g, ''));
  if (others.length > 0)
    notes.add(`The document names ${servers.length} servers. The first is used, and not ${others.join(' or ')}.`);
  const { url, variables } = objectOf(servers[0]);
  return textOf(url)
    .trim()
    .replace(/\{([^{}]+)\}/g, (whole, name: string) => {
      const usual = objectOf(objectOf(variables)[name]).default;
      if (usual !== undefined) notes.add(`The server’s variable ${name} is set to its default, ${textOf(usual)}.`);
      return usual === undefined ? whole : textOf(usual);
    });
}

/** Adds the host, and gives its slot and the base path. */
function addHost(draft: Draft): { host: Part; basePath: string } {
  const url = serverUrl(draft).replace(/^(?=[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:\/|$))(?!v\d)/, '//');
  const [, scheme = 'https:', authority = '', basePath = ''] =
    /^(?:([^/]+:)?\/\/([^/?#]*)|\{[^{}]*\})?([^?#]*)/.exec(url) ?? [];
  if (url.includes('?')) draft.notes.add('The query in the server’s address is left out.');
  if (authority.includes('@')) draft.notes.add('The user and password in the server’s address are left out.');
  const parsed = /[{}]/.test(authority) ? null : URL.parse(`${scheme}//${authority}`);
  const origin = parsed && /^https?:$/.test(parsed.protocol) ? parsed.origin : undefined;
  const input = { in: 'host', name: 'host', schema: { type: 'string' }, required: true, example: origin } as const;
  const reason = origin ? 'The address of the API' : 'The document does not name the API’s host';
  const parameter = draft.add(input, { class: 'fixed', reason, unsure: !origin }, origin ? undefined : '<HOST>');
  if (!origin)
    draft.notes.add('The document does not name the API’s host. Fill it in, such as https://api.example.com.');
  return { host: { parameter, as: ['origin'] }, basePath: basePath.replace(/^\.?\/?/, '/').replace(/\/+$/, '') };
}

function pathValue(draft: Draft, declared: JsonObject, after: string | undefined): Part[] {
  const input = { ...inputOf(draft, declared, 'path'), after };
  const lead = declared.style === 'label' ? '.' : declared.style === 'matrix' ? `;${percentEncode(input.name)}=` : '';
  return [
    lead,
    ...valueParts(draft, declared, input, ['segment'], lead && declared.explode === true ? lead : undefined),
  ];
}

/** The URL up to its query. */
export function addressOf(draft: Draft, declared: JsonObject[]): Part[] {
  const { host, basePath } = addHost(draft);
  // Some documents tell operations on one path apart by a fixed query or a fragment.
  const [, path = '', query = ''] = /^\/?([^?#]*)\??([^#]*)/.exec(draft.operation.path) ?? [];
  for (const pair of query.split('&').filter((each) => each !== '' && !each.includes('{'))) {
    draft.query.push([literal(pair)]);
    draft.taken.add(placeKey('query', pair.split('=')[0] as string));
  }
  for (const [name = ''] of query
    .split('&')
    .filter((pair) => pair.includes('{'))
    .map((pair) => pair.split('='))) {
    if (!declared.some((each) => each.in === 'query' && each.name === name))
      draft.notes.add(`${name} in the path’s query is left out: no query parameter declares it.`);
  }
  const fragment = /#.+/.exec(draft.operation.path)?.[0];
  if (fragment) draft.notes.add(`${fragment} in the path is left out: a fragment is never sent.`);
  const values = new Map<string, Part[]>();
  const pieces = `${basePath}/${path}`.split(/\{([^{}]+)\}/);
  const parts = pieces.flatMap((piece, index): Part[] => {
    if (index % 2 === 0) return [literal(piece)];
    const parameter = declared.find((each) => each.in === 'path' && each.name === piece);
    const after = /([^/]+)\/$/.exec(pieces[index - 1] as string)?.[1];
    return values.getOrInsertComputed(piece, () =>
      pathValue(draft, parameter ?? { name: piece, type: 'string' }, after),
    );
  });
  for (const { name } of declared.filter((each) => each.in === 'path' && !values.has(textOf(each.name))))
    draft.leaveOut({ name: textOf(name), required: false }, 'is a path parameter that the path does not have');
  return [host, ...parts.filter((part) => part !== '')];
}
