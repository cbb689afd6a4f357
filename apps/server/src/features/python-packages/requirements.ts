import { BridleError } from '@bridle/flow';
import { pythonPlatform } from '@bridle/sandbox';
import { compare, explain, satisfies, valid, validRange } from '@renovatebot/pep440';
import { type EnvironmentMarker, parsePipRequirementsLine } from 'pip-requirements-js';
import { canonicalName } from './package-names.ts';

/** A dependency specifier, as PEP 508 has it. */
export interface Requirement {
  name: string;
  extras: string[];
  /** Empty for any version. */
  specifier: string;
  marker?: EnvironmentMarker;
  /** It asks for a file at an address, and not for a version. */
  isAddress?: boolean;
}

const LONGEST = 1000;

export function unusable(detail: string): BridleError {
  return new BridleError('unusable_package', detail);
}

/** Undefined unless the text is one requirement. */
export function parseRequirement(text: string): Requirement | undefined {
  try {
    const parsed = text.length > LONGEST ? null : parsePipRequirementsLine(text);
    if (!parsed || !('name' in parsed)) return undefined;
    const versions = parsed.type === 'ProjectName' ? (parsed.versionSpec ?? []) : [];
    // Old wheels write ">=1.*" for ">=1".
    const clauses = versions.map(({ operator, version }) =>
      /[<>]/.test(operator) ? operator + version.replace(/\.\*$/, '') : operator + version,
    );
    if (!clauses.every((clause) => validRange(clause))) return undefined;
    return {
      name: canonicalName(parsed.name),
      extras: (parsed.extras ?? []).map(canonicalName),
      specifier: clauses.join(','),
      marker: parsed.environmentMarkerTree,
      isAddress: parsed.type === 'ProjectURL',
    };
  } catch {
    return undefined;
  }
}

export function requirementText({ name, extras, specifier }: Requirement): string {
  return `${name}${extras.length > 0 ? `[${extras.join(',')}]` : ''}${specifier}`;
}

export const isPrerelease = (version: string): boolean => explain(version)?.is_prerelease ?? false;

/** The library differs from `packaging` on `<` and `>` within one release, and on 1 as a match for 1.0.*. */
function meets(version: string, clause: string): boolean {
  const [, operator, bound = ''] = /^([<>])([^=].*)/.exec(clause) ?? [];
  if (operator === '<') return compare(version, isPrerelease(bound) ? bound : `${bound}.dev0`) < 0;
  if (operator === '>') {
    const own = explain(version)?.public ?? version;
    return compare(own, bound) > 0 && compare(own.replace(/\.post.*/, ''), bound) !== 0;
  }
  const padded = /^~=|\*$/.test(clause) ? version.replace(/^(\d+!)?\d+(\.\d+)*/, '$&.0.0.0') : version;
  return satisfies(padded, clause, { prereleases: true });
}

export function fits(version: string, specifier: string): boolean {
  return specifier === '' || specifier.split(',').every((clause) => meets(version, clause));
}

/** As with pip, a `Requires-Python` that cannot be read rules nothing out. */
export function fitsPython(requiresPython: string): boolean {
  return fits(pythonPlatform.python_full_version, parseRequirement(`python ${requiresPython}`)?.specifier ?? '');
}

/** Whether a marker holds in the sandbox, with this extra asked for. */
export function holds(marker: EnvironmentMarker | undefined, extra: string): boolean {
  if (!marker) return true;
  if (marker.operator === 'and') return holds(marker.left, extra) && holds(marker.right, extra);
  if (marker.operator === 'or') return holds(marker.left, extra) || holds(marker.right, extra);
  const variables: Record<string, string> = { ...pythonPlatform, extra };
  const sides = [marker.left, marker.right] as string[];
  const values = sides.map((side) => variables[side] ?? side.slice(1, -1));
  const [left = '', right = ''] = sides.includes('extra') ? values.map(canonicalName) : values;
  const operator: string = marker.operator;
  if (operator.endsWith('in')) return right.includes(left) === (operator === 'in');
  if (!sides.includes('extra') && valid(left) && validRange(operator + right)) return fits(left, operator + right);
  // Texts have no order.
  return operator === '!=' ? left !== right : operator.endsWith('=') && left === right;
}

/** What a package needs by itself, or, given an extra, what that adds. */
export function dependenciesOf(
  release: { name: string; version: string; requires: string[] },
  extra = '',
): Requirement[] {
  const subject = `${release.name} ${release.version}`;
  return release.requires.flatMap((text) => {
    const isOfExtra = /\bextra\s*==/.test(text);
    const requirement = parseRequirement(text);
    if (!requirement && isOfExtra && !(extra && canonicalName(text).includes(extra))) return [];
    if (!requirement) throw unusable(`${subject} has a dependency that cannot be read: ${text.slice(0, 200)}`);
    return holds(requirement.marker, extra) && !(extra && holds(requirement.marker, '')) ? [requirement] : [];
  });
}
