import { hash } from 'node:crypto';
import { BridleError, formatBytes, limits } from '@bridle/flow';
import { pythonPlatform } from '@bridle/sandbox';
import type { StoredPackage } from '@bridle/store';
import { clean, eq } from '@renovatebot/pep440';
import type { Scope } from '../../platform/http/handler.ts';
import { type IndexFile, PackageIndex } from './package-index.ts';
import { canonicalName } from './package-names.ts';
import { fits, fitsPython, unusable } from './requirements.ts';
import { hasNativeCode, NEEDS_NATIVE, offersOf, tagsFault } from './wheel-choice.ts';

type Described = 'name' | 'version' | 'summary' | 'source' | 'filename' | 'sha256' | 'modules' | 'requires' | 'extras';

/** One version of a package. One that the workspace does not have comes with its wheel. */
export type Release = Pick<StoredPackage, Described> & { wheel?: Uint8Array };

/** Says in whose words a wheel could not be read. */
export function aboutWheel(subject: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof BridleError) || error.delivery === 'unsent') throw error;
    throw unusable(`${subject} cannot be used: ${error.message.replace(/\.$/, '')}.`);
  };
}

/** `because` follows the package's name in a refusal, and says what needs it. */
export async function readWheel(
  { services, principal }: Scope,
  wheel: Uint8Array,
  file?: IndexFile,
  because = '',
): Promise<Release> {
  const subject = file ? file.filename + because : 'The file';
  const found = await services.sandbox.describeWheel(wheel, principal.workspace).catch(aboutWheel(subject));
  const [name, version] = [canonicalName(found.name), clean(found.version)];
  if (!/^[a-z\d]([a-z\d-]{0,198}[a-z\d])?$/.test(name) || !version)
    throw unusable(`${subject} cannot be used: its METADATA has no valid name and version.`);
  const fault =
    (hasNativeCode(name, found.nativeFile) && `${NEEDS_NATIVE} (${found.nativeFile})`) ||
    tagsFault(name, found.tags) ||
    (!fitsPython(found.requiresPython) &&
      `needs Python ${found.requiresPython}, and the sandbox has ${pythonPlatform.python_full_version}`);
  if (fault) throw unusable(`${name} ${version}${because} ${fault}.`);
  const { summary, modules, requires, extras, tags } = found;
  const filename = file?.filename ?? `${name.replaceAll('-', '_')}-${version}-${tags.at(-1)}.whl`;
  const origin = { source: file ? 'index' : 'upload', filename, sha256: hash('sha256', wheel) } as const;
  return { name, version, summary, modules, requires, extras: extras.map(canonicalName), ...origin, wheel };
}

/** The versions that one change may choose from. Each page and each wheel is fetched at most once. */
export class Releases {
  readonly #scope: Scope;
  readonly #index: PackageIndex | undefined;
  readonly #have: ReadonlyMap<string, Release>;
  readonly #toUpdate: string | undefined;
  readonly #pages = new Map<string, Promise<IndexFile[]>>();
  readonly #fetched = new Map<string, Promise<Release>>();
  #bytes = 0;

  /** What the workspace has comes first, except for the package `toUpdate`. */
  constructor(scope: Scope, have: readonly Release[], toUpdate?: string) {
    const { egress, environment } = scope.services;
    this.#scope = scope;
    this.#index = environment.packageIndex ? new PackageIndex(egress, environment.packageIndex) : undefined;
    this.#have = new Map(have.map((release) => [release.name, release]));
    this.#toUpdate = toUpdate;
  }

  /** Those that fit, the best first. If the best cannot run here, that is said, and no old version is slipped in. */
  async *fitting(name: string, specifier: string, because: string): AsyncGenerator<Release> {
    const have = this.#have.get(name);
    const kept = name === this.#toUpdate ? undefined : have;
    if (kept && fits(kept.version, specifier)) yield kept;
    // Somebody else's package on the index may have an uploaded one's name.
    if (kept?.source === 'upload' || (kept && !this.#index)) return;
    const index = this.#index;
    if (!index)
      throw unusable(
        `${name}${because} must be uploaded as a wheel: this server has no package index. Its operator can set BRIDLE_PACKAGE_INDEX.`,
      );
    const files = await this.#pages.getOrInsertComputed(name, () => index.filesOf(name));
    if (files.length === 0 && !kept) throw unusable(`${name}${because} is not on the package index.`);
    const offers = offersOf(name, files, specifier);
    const [best] = offers;
    if (best && 'fault' in best) {
      const older = offers.find((offer) => 'file' in offer);
      const remedy = older ? ` The newest version that can be used is older: add ${name}==${older.version}.` : '';
      throw unusable(`${name} ${best.version}${because} ${best.fault}.${remedy}`);
    }
    for (const offer of offers) {
      if (!('file' in offer) || offer.version === kept?.version) continue;
      const { file, version } = offer;
      if (have?.source === 'index' && have.version === version) yield have;
      else
        yield await this.#fetched.getOrInsertComputed(file.filename, () =>
          this.#fetch(index, file, name, version, because),
        );
    }
  }

  /** What is known of why no version fits. */
  describe(name: string): string {
    const have = this.#have.get(name);
    if (have?.source === 'upload' && name !== this.#toUpdate) return `The uploaded one is ${have.version}.`;
    return `Yanked versions, and those that are not for Python ${pythonPlatform.python_version}, do not count.`;
  }

  async #fetch(index: PackageIndex, file: IndexFile, name: string, version: string, because: string): Promise<Release> {
    if (this.#fetched.size >= limits.wheelsTried || this.#bytes > limits.packagesBytes) {
      const most = `${limits.wheelsTried} wheels or ${formatBytes(limits.packagesBytes)}`;
      throw unusable(`No versions that fit together were found within the limit of ${most}. Ask for a version.`);
    }
    const wheel = await index.download(file);
    this.#bytes += wheel.length;
    const release = await readWheel(this.#scope, wheel, file, because);
    if (release.name === name && eq(release.version, version)) return release;
    throw unusable(`${file.filename} cannot be used: it holds ${release.name} ${release.version}.`);
  }
}
