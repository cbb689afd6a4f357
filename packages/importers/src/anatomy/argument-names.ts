import { plainName } from '@bridle/flow';

const LONGEST = 58;

function modelSafe(name: string): string {
  // An argument with the name of something that every object inherits would seem to be given when it is not.
  if (name in Object.prototype) return `${name.replaceAll('_', '')}_value`;
  if (plainName.safeParse(name).success) return name;
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .split(/[^A-Za-z\d]+/);
  const joined = words.filter(Boolean).join('_').slice(-LONGEST);
  return joined === '' ? 'value' : modelSafe(joined.replace(/^\d/, '_$&'));
}

/**
 * Makes a function that gives out names which a model can use, none of them twice. It takes the wanted names, best
 * first, and gives the first that is free, or else the last with a number.
 */
export function argumentNames(taken: Iterable<string> = []): (name: string, ...alternatives: string[]) => string {
  const used = new Set(taken);
  const counts = new Map<string, number>();
  return (...wanted) => {
    const safe = wanted.map(modelSafe);
    const stem = (safe.at(-1) as string).slice(0, LONGEST);
    let name = safe.find((candidate) => !used.has(candidate));
    while (name === undefined || used.has(name)) {
      counts.set(stem, (counts.get(stem) ?? 1) + 1);
      name = `${stem}_${counts.get(stem)}`;
    }
    used.add(name);
    return name;
  };
}
