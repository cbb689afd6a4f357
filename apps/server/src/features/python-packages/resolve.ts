import { BridleError, limits } from '@bridle/flow';
import type { Release, Releases } from './releases.ts';
import { dependenciesOf, fits, type Requirement, requirementText, unusable } from './requirements.ts';

/** A requirement, with the packages that led to it, from the one that an owner asked for. */
interface Demand extends Requirement {
  path: Release[];
}

/** A package of the solution, with the names of those that it needs. */
export interface Resolved {
  release: Release;
  dependencies: string[];
}

/** Another version of one of the `culprits` might get round it. Choices of other packages are not tried again. */
interface Conflict {
  detail: string;
  culprits: Set<string>;
}

const MOST_CHOICES = 5000;

const label = ({ name, version }: Release): string => `${name} ${version}`;
const namesIn = (demands: Demand[]): string[] => demands.flatMap(({ path }) => path.map(({ name }) => name));

function because({ path }: Demand): string {
  const [parent, ...above] = path.toReversed().map(label);
  return parent ? `, which ${parent} needs${above.length > 0 ? ` for ${above.join(' for ')}` : ''},` : '';
}

function wishes(demands: Demand[]): string {
  const wish = (demand: Demand): string => {
    const parent = demand.path.at(-1);
    return `${parent ? `${label(parent)} needs` : 'the workspace asks for'} ${requirementText(demand)}`;
  };
  return [...new Set(demands.map(wish))].join(', and ');
}

/** One version of each package that the roots need, such that every requirement holds. */
export async function resolve(roots: readonly Requirement[], releases: Releases): Promise<Resolved[]> {
  let choices = 0;

  /** `demands` before `next` are met by `chosen`. */
  async function solve(demands: Demand[], next: number, chosen: Map<string, Release>): Promise<Resolved[] | Conflict> {
    const demand = demands[next];
    if (!demand) {
      const needs = Map.groupBy(demands, ({ path }) => path.at(-1));
      return Array.from(chosen.values(), (release) => ({
        release,
        dependencies: [...new Set(needs.get(release)?.map(({ name }) => name))].filter((name) => name !== release.name),
      }));
    }
    const { name } = demand;
    const onName = demands.filter((other) => other.name === name);
    const earlier = demands.slice(0, next).filter((other) => other.name === name);
    const meetWith = async (release: Release): Promise<Resolved[] | Conflict> => {
      if (demand.isAddress && release.source !== 'upload')
        throw unusable(`${name}${because(demand)} is asked for by an address. Upload its wheel first.`);
      const done = new Set(earlier.flatMap(({ extras }) => ['', ...extras]));
      const added = [...new Set(['', ...demand.extras]).difference(done)]
        .flatMap((extra) => dependenciesOf(release, extra))
        .map((requirement) => ({ ...requirement, path: [...demand.path, release] }));
      return solve([...demands, ...added], next + 1, new Map(chosen).set(name, release));
    };
    const conflict: Conflict = { detail: '', culprits: new Set(namesIn(onName)) };

    const settled = chosen.get(name);
    if (settled && fits(settled.version, demand.specifier)) return meetWith(settled);
    if (settled)
      return { detail: `${label(settled)} does not fit: ${wishes(onName)}.`, culprits: conflict.culprits.add(name) };

    if (chosen.size >= limits.packages)
      throw unusable(`A workspace has at most ${limits.packages} packages, with their dependencies.`);
    const specifier = onName.flatMap((each) => each.specifier || []).join(',');
    for await (const release of releases.fitting(name, specifier, because(demand))) {
      if (++choices > MOST_CHOICES) throw unusable('No versions that fit together were found. Ask for a version.');
      const outcome = await meetWith(release);
      if (Array.isArray(outcome) || !outcome.culprits.has(name)) return outcome;
      conflict.detail ||= outcome.detail;
      for (const culprit of outcome.culprits) if (culprit !== name) conflict.culprits.add(culprit);
    }
    conflict.detail ||= `No version of ${name} fits: ${wishes(onName)}. ${releases.describe(name)}`;
    return conflict;
  }

  const outcome = await solve(
    roots.map((root) => ({ ...root, path: [] })),
    0,
    new Map(),
  );
  if (Array.isArray(outcome)) return outcome;
  throw new BridleError('package_conflict', outcome.detail);
}
