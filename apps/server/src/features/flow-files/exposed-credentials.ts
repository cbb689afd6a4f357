import {
  BridleError,
  type CustomTool,
  type FlowBundle,
  type FlowFile,
  formatPath,
  isReviewed,
  type Json,
  type Path,
  settingLabel,
  stringsIn,
  type TestCase,
} from '@bridle/flow';
import {
  credentialShapes,
  credentialsInSetting,
  credentialsInText,
  type TypedCredential,
} from '@bridle/flow/credentials';

/** A text of an export, and the credentials that show in it. */
interface Piece {
  place: string;
  text: string;
  found: Pick<TypedCredential, 'text' | 'reason'>[];
  remedy: string;
}

type Finder = (path: Path, text: string) => Piece['found'];

const TO_SECRETS = 'Keep it in Settings → Secrets, and take it out here.';
const PLACES_NAMED = 5;

/** In data and in what others wrote, a name such as "token" says too little. */
const byShape: Finder = (_path, text) =>
  credentialShapes.flatMap(([pattern, reason]) => text.match(pattern)?.map((text) => ({ text, reason })) ?? []);

const inProse: Finder = (_path, text) => credentialsInText(text, false);

/** What a call was sent or a run was given. Only in a header or a query does a name count. */
const inRequest: Finder = (path, text) => {
  const isNamed = path.at(-2) === 'headers' || path.at(-2) === 'params' || path.at(-2) === 'query';
  const found = isNamed
    ? credentialsInSetting(['with', 'headers', ...path.slice(-1)], text).found
    : inProse(path, text);
  return found.filter((credential) => !('unsure' in credential && credential.unsure));
};

function piecesOf(value: unknown, owner: string, remedy: string, find: Finder, kind?: string): Piece[] {
  return Array.from(stringsIn(value as Json), ([path, text]) => ({
    place: `${kind ? settingLabel(kind, path) : formatPath(path)} of ${owner}`,
    text,
    found: find(path, text),
    remedy,
  }));
}

function inFlow({ name, description, nodes }: FlowFile, slug?: string): Piece[] {
  const flow = slug === undefined ? 'the flow' : `the flow "${slug}"`;
  const remedy = slug === undefined ? TO_SECRETS : `${TO_SECRETS} Then publish "${slug}".`;
  return [
    ...piecesOf({ name, description }, flow, remedy, inProse),
    ...nodes.flatMap(({ id, name, kind, config }) =>
      piecesOf(
        { name, ...config },
        `"${id}" in ${flow}`,
        remedy,
        (path, text) => credentialsInSetting(path, text).found,
        kind,
      ),
    ),
  ];
}

function inTool(name: string, tool: CustomTool): Piece[] {
  const owner = `the tool "${name}"`;
  if (!isReviewed(tool)) {
    const remedy = 'Keep it in Settings → Secrets, hand it in as a parameter, and use that version of the tool.';
    return piecesOf(tool, owner, remedy, ([field], text) => credentialsInText(text, field === 'source'));
  }
  const remedy = 'Make it a secret in the tool’s review, publish the tool, and use that version.';
  const sent = tool.parameters.filter((parameter) => ['header', 'query', 'cookie'].includes(parameter.in));
  const headers = Object.fromEntries(sent.map((parameter) => [parameter.name, parameter.example]));
  return [...piecesOf({ headers }, owner, remedy, inRequest), ...piecesOf(tool, owner, remedy, byShape)];
}

function inTestCase({ name, input, circumstances, expect, recording }: TestCase): Piece[] {
  const owner = `the test case "${name}"`;
  const remedy = 'Export without the test cases, or replace this one with a run that does not hold it.';
  return [
    ...piecesOf({ name, input, ...circumstances, calls: expect.calls }, owner, remedy, inRequest),
    ...piecesOf({ output: expect.output, recording }, owner, remedy, byShape),
  ];
}

/** The credentials that show in these flows and tools, the longest first. */
export function credentialsIn(files: readonly FlowFile[], tools: readonly CustomTool[]): string[] {
  const pieces = [...files.flatMap((file) => inFlow(file)), ...tools.flatMap((tool) => inTool('', tool))];
  return [...new Set(pieces.flatMap(({ found }) => found.map(({ text }) => text)))].sort((a, b) => b.length - a.length);
}

/**
 * Refuses an export that holds a credential, and names its place without quoting it. `sources` are the flows as they are
 * stored: what the export has taken out of their headers must not leave by another way.
 */
export function assertNoCredentials(
  bundle: FlowBundle,
  sources: readonly FlowFile[],
  action: 'exported' | 'promoted' = 'exported',
): void {
  const pieces = [
    ...inFlow(bundle),
    ...Object.entries(bundle.flows ?? {}).flatMap(([slug, file]) => inFlow(file, slug)),
    ...Object.entries(bundle.tools ?? {}).flatMap(([name, tool]) => inTool(name, tool)),
    ...(bundle.tests ?? []).flatMap(inTestCase),
  ];
  const typed = new Map(
    sources
      .flatMap((file) => inFlow(file))
      .flatMap(({ place, found }) => found.map(({ text }) => [text, `The same is typed into ${place}`] as const)),
  );
  const exposures = pieces.flatMap(({ place, text, found, remedy }) => {
    const reason = found[0]?.reason ?? typed.entries().find(([credential]) => text.includes(credential))?.[1];
    return reason ? [{ place, reason: reason.replace(/^./, (letter) => letter.toLowerCase()), remedy }] : [];
  });
  const [first, ...others] = exposures;
  if (!first) return;
  const also = others.slice(0, PLACES_NAMED).map(({ place }) => place);
  const more = others.length > also.length ? `, and ${others.length - also.length} more places` : '';
  const rest = also.length > 0 ? ` There may also be one in ${also.join('; ')}${more}.` : '';
  const alarm = action === 'promoted' ? ' If it is no credential, send allowCredentials.' : '';
  const detail = `Nothing was ${action}, since there seems to be a credential in ${first.place} (${first.reason}). ${first.remedy}${rest}${alarm}`;
  throw new BridleError('holds_credential', detail, { data: { places: exposures.map(({ place }) => place) } });
}
