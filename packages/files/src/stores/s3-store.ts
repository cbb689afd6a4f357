import { createHash, randomUUID } from 'node:crypto';
import { open, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Egress, EgressStream, StreamedBody } from '@bridle/egress';
import { BridleError, toBridleError } from '@bridle/flow';
import type { Chunks } from '../chunks.ts';
import type { ByteStore, FileKey } from './byte-store.ts';

export interface S3Settings {
  /** The bucket's, with any folder in it. */
  url: string;
  region: string | undefined;
  accessKeyId: string;
  secretAccessKey: string;
}

const TRIES = 3;
const BACK_OFF_MILLISECONDS = 200;
const REQUEST_MILLISECONDS = 30 * 60_000;
const CHUNK_BYTES = 64 * 1024;

/** A bucket of S3, or of a service that speaks its protocol. */
export class S3Store implements ByteStore {
  readonly #settings: S3Settings;
  readonly #egress: Pick<Egress, 'stream'>;

  constructor(settings: S3Settings, egress: Pick<Egress, 'stream'>) {
    this.#settings = settings;
    this.#egress = egress;
  }

  /** S3 must be told the length first. An upload in parts would hold 5 MiB of each file in memory, and outlive a crash. */
  async write(key: FileKey, chunks: Chunks): Promise<void> {
    const path = join(tmpdir(), `bridle-${randomUUID()}`);
    await using spool = await open(path, 'wx+', 0o600);
    await unlink(path);
    const digest = createHash('sha256');
    async function* digested(): Chunks {
      for await (const chunk of chunks) {
        digest.update(chunk);
        yield chunk;
      }
    }
    await writeFile(spool, digested());
    const { size: length } = await spool.stat();
    async function* reread(): Chunks {
      for (let position = 0; position < length; position += CHUNK_BYTES) {
        const read = await spool.read({ buffer: Buffer.allocUnsafeSlow(CHUNK_BYTES), position });
        yield read.buffer.subarray(0, read.bytesRead);
      }
    }
    const reply = await this.#send('PUT', key, { length, open: reread }, digest.digest('hex'));
    if (reply) await buffer(reply.body);
  }

  async *read(key: FileKey): Chunks {
    const reply = await this.#send('GET', key);
    if (reply) yield* reply.body;
  }

  async remove(key: FileKey): Promise<void> {
    const reply = await this.#send('DELETE', key);
    if (reply) await buffer(reply.body);
  }

  /** Undefined if there is no such key. */
  async #send(method: string, key: FileKey, body?: StreamedBody, sha256?: string): Promise<EgressStream | undefined> {
    for (let tries = 1; ; tries++) {
      let cause: string;
      let mayPass = true;
      try {
        const reply = await this.#sendOnce(method, key, body, sha256);
        if (reply.status < 300) return reply;
        const code = /<Code>(\w+)</.exec((await buffer(reply.body)).toString())?.[1];
        if (code === 'NoSuchKey') return undefined;
        cause = `it answered ${reply.status} ${code ?? ''}`.trim();
        mayPass = reply.status >= 500 || reply.status === 429 || code === 'RequestTimeout';
      } catch (error) {
        cause = toBridleError(error).message.replace(/\.$/, '');
      }
      if (!mayPass || tries === TRIES)
        throw new BridleError('files_unavailable', `The bucket of BRIDLE_S3_URL cannot be used: ${cause}.`);
      await sleep(BACK_OFF_MILLISECONDS * tries);
    }
  }

  async #sendOnce(method: string, { owner, id }: FileKey, body?: StreamedBody, sha256?: string): Promise<EgressStream> {
    const { AwsV4Signer } = await import('aws4fetch');
    const { url: bucket, ...credentials } = this.#settings;
    const { url, headers } = await new AwsV4Signer({
      ...credentials,
      method,
      url: `${bucket.replace(/\/$/, '')}/${owner}/${id}`,
      headers: sha256 ? { 'x-amz-content-sha256': sha256 } : {},
      service: 's3',
    }).sign();
    return this.#egress.stream({
      method,
      url,
      headers: Object.fromEntries(headers),
      body,
      signal: AbortSignal.timeout(REQUEST_MILLISECONDS),
      maxRedirects: 0,
      maxBytes: Number.POSITIVE_INFINITY,
      mayBePrivate: true,
    });
  }
}
