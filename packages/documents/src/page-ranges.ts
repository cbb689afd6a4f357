import { finalFailure, refusal } from '@bridle/flow';

/** Reads a text such as `1-3, 7, 10-`. */
export function parsePageRanges(pages: string): [first: number, last: number][] {
  return pages.split(',').map((part) => {
    const [, from, dash, to] = /^(\d+)(?:\s*([-–])\s*(\d+)?)?$/.exec(part.trim()) ?? [];
    const first = Number(from);
    const last = dash ? Number(to ?? Infinity) : first;
    if (first >= 1 && last >= first) return [first, last];
    throw refusal('invalid_arguments', 'pages must be numbers from 1 and rising ranges, such as "1-3,7,10-".');
  });
}

/** The numbers of the chosen pages, in order and once each. A range may run past the end. */
export function choosePages(count: number, pages = '1-'): number[] {
  const ranges = parsePageRanges(pages);
  const missing = ranges.find(([first]) => first > Math.max(1, count));
  if (missing) throw finalFailure('no_such_page', `There is no page ${missing[0]}: the file has ${count}.`);
  return Array.from({ length: count }, (_, index) => index + 1).filter((page) =>
    ranges.some(([first, last]) => page >= first && page <= last),
  );
}
