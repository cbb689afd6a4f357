import { pythonPlatform } from '@bridle/sandbox';
import { clean, rcompare } from '@renovatebot/pep440';
import type { IndexFile } from './package-index.ts';
import { canonicalName } from './package-names.ts';
import { fits, fitsPython, isPrerelease } from './requirements.ts';

/** One version on the index: the wheel to take, or why there is none. */
export type Offer = { version: string } & ({ file: IndexFile } | { fault: string });

/** Their native code only speeds up what they also have in Python. They publish no wheel without it, so it is left out. */
const nativeIsOptional = new Set(['markupsafe', 'pyyaml']);

export const NEEDS_NATIVE = 'needs native code, which the sandbox cannot run';

const minor = Number(pythonPlatform.python_version.split('.')[1]);

/** Why wheels with these tags, such as `py2.py3-none-any`, cannot be used. */
export function tagsFault(name: string, tags: string[]): string | undefined {
  if (nativeIsOptional.has(name) && tags.some((tag) => /^cp3.*linux/.test(tag))) return undefined;
  const pure = tags.filter((tag) => tag.endsWith('-none-any'));
  if (pure.length === 0) return NEEDS_NATIVE;
  const pythons = pure.flatMap((tag) => tag.replace(/-.*/, '').split('.'));
  const isOurs = (python: string): boolean =>
    python === `cp3${minor}` || Number(/^py3(\d*)$/.exec(python)?.[1]) <= minor;
  return pythons.some(isOurs) ? undefined : `has no wheel for Python ${pythonPlatform.python_version}`;
}

export function hasNativeCode(name: string, nativeFile: string | null): boolean {
  return nativeFile !== null && !nativeIsOptional.has(name);
}

function readFilename(name: string, filename: string): { version: string | null; tag?: string } {
  const wheel = /^([^-]+)-([^-]+)(?:-\d[^-]*)?-([^-]+-[^-]+-[^-]+)\.whl$/.exec(filename);
  const [, project = '', version = '', tag] = wheel ?? /^(.+)-([^-]+)\.(?:tar\.\w+|tgz|zip)$/.exec(filename) ?? [];
  return { version: canonicalName(project) === name ? clean(version) : null, tag };
}

/** The versions that fit, the newest first. A yanked one needs an exact pin, and a pre-release a mention or no rival. */
export function offersOf(name: string, files: IndexFile[], specifier: string): Offer[] {
  const isPinned = /(?:^|,)===?[^,*]+(?:,|$)/.test(specifier);
  const listed = files
    .filter(({ isYanked, requiresPython }) => (isPinned || !isYanked) && fitsPython(requiresPython))
    .map((file) => ({ file, ...readFilename(name, file.filename) }));
  const byVersion = Map.groupBy(listed, ({ version }) => version);
  const fitting = [...byVersion.keys()].flatMap((version) => (version && fits(version, specifier) ? version : []));
  const finals = fitting.filter((version) => !isPrerelease(version));
  const isAskedFor = specifier.split(',').some((clause) => isPrerelease(clause.replace(/^[<>=~]+/, '')));
  const versions = isAskedFor || finals.length === 0 ? fitting : finals;
  return versions.sort(rcompare).map((version) => {
    const wheels = (byVersion.get(version) ?? []).flatMap(({ file, tag }) => (tag ? { file, tag } : []));
    // Of two builds of one version, an index lists the later last.
    const usable = wheels.findLast(({ tag }) => !tagsFault(name, [tag]));
    if (usable) return { version, file: usable.file };
    const tags = wheels.map(({ tag }) => tag);
    const fault = tags.length > 0 && tagsFault(name, tags);
    return { version, fault: fault || 'has no wheel, only source code that would have to be built' };
  });
}
