import { hash } from 'node:crypto';
import type { Egress, EgressReply } from '@bridle/egress';
import { BridleError, formatBytes, limits, toBridleError } from '@bridle/flow';
import { type DefaultTreeAdapterTypes, parse } from 'parse5';
import { z } from 'zod';
import { unusable } from './requirements.ts';

/** A file that an index lists for a package. */
export interface IndexFile {
  filename: string;
  url: URL;
  sha256: string | undefined;
  requiresPython: string;
  isYanked: boolean;
}

const SECONDS = 60;
const PAGE_BYTES = 32 * 1024 * 1024;

const jsonPage = z.object({
  files: z.array(
    z.object({
      filename: z.string(),
      url: z.string(),
      hashes: z.object({ sha256: z.string().optional() }),
      'requires-python': z.string().nullish(),
      yanked: z.union([z.boolean(), z.string()]).nullish(),
    }),
  ),
});

function filesInJson(text: string, base: URL): IndexFile[] {
  return jsonPage.parse(JSON.parse(text)).files.map((file) => ({
    filename: file.filename,
    url: new URL(file.url, base),
    sha256: file.hashes.sha256,
    requiresPython: file['requires-python'] ?? '',
    isYanked: Boolean(file.yanked),
  }));
}

function filesInHtml(node: DefaultTreeAdapterTypes.Node, base: URL): IndexFile[] {
  if (node.nodeName !== 'a' || !('attrs' in node))
    return 'childNodes' in node ? node.childNodes.flatMap((child) => filesInHtml(child, base)) : [];
  const attributes = new Map(node.attrs.map(({ name, value }) => [name, value]));
  const url = new URL(attributes.get('href') ?? '', base);
  return [
    {
      filename: decodeURIComponent(url.pathname.split('/').at(-1) ?? ''),
      url,
      sha256: /^#sha256=(.+)/.exec(url.hash)?.[1],
      requiresPython: attributes.get('data-requires-python') ?? '',
      isYanked: attributes.has('data-yanked'),
    },
  ];
}

function failed(detail: string): BridleError {
  return new BridleError('package_index_failed', detail);
}

/** The operator's package index, through its simple API in JSON (PEP 691) or HTML (PEP 503). */
export class PackageIndex {
  readonly #egress: Egress;
  readonly #url: URL;
  readonly #credentials: Record<string, string> = {};

  constructor(egress: Egress, address: string) {
    this.#egress = egress;
    this.#url = new URL(address.replace(/\/*$/, '/'));
    const { username, password } = this.#url;
    if (username || password)
      this.#credentials.authorization = `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64')}`;
    Object.assign(this.#url, { username: '', password: '' });
  }

  /** None, if the index has no such package. */
  async filesOf(name: string): Promise<IndexFile[]> {
    const accept = 'application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.1';
    const reply = await this.#get(new URL(`${name}/`, this.#url), `the files of ${name}`, PAGE_BYTES, accept);
    if (reply.status === 404) return [];
    if (reply.status !== 200) throw failed(`The package index answered ${reply.status} when asked for ${name}.`);
    const text = new TextDecoder().decode(reply.body);
    try {
      const isJson = reply.headers['content-type']?.includes('json');
      return isJson ? filesInJson(text, reply.url) : filesInHtml(parse(text), reply.url);
    } catch {
      throw failed(`The package index’s page for ${name} is not of the simple API. Check BRIDLE_PACKAGE_INDEX.`);
    }
  }

  async download({ filename, url, sha256 }: IndexFile): Promise<Uint8Array> {
    const { status, body } = await this.#get(url, filename, limits.wheelBytes, '*/*');
    if (status !== 200) throw failed(`The package index answered ${status} when asked for ${filename}.`);
    if (sha256 && hash('sha256', body) !== sha256.toLowerCase())
      throw failed(`${filename} does not have the SHA-256 that the package index gives for it.`);
    return body;
  }

  /** The operator chose the index, and not the hosts that it links to: those get no password, and pass the guard. */
  async #get(url: URL, what: string, maxBytes: number, accept: string): Promise<EgressReply> {
    const isOwn = url.origin === this.#url.origin;
    const headers = { accept, ...(isOwn && this.#credentials) };
    const signal = AbortSignal.timeout(SECONDS * 1000);
    try {
      return await this.#egress.request({ method: 'GET', url, headers, signal, maxBytes, mayBePrivate: isOwn });
    } catch (thrown) {
      const { code, message } = toBridleError(thrown);
      if (code === 'reply_too_large') throw unusable(`${what} is over the limit of ${formatBytes(maxBytes)}.`);
      throw failed(
        `The package index did not give ${what}. ${signal.aborted ? `It took over ${SECONDS} s.` : message}`,
      );
    }
  }
}
