import { escapeText, writeTable } from '../markdown.ts';
import { pageMarker } from '../page-markers.ts';
import { choosePages } from '../page-ranges.ts';
import type { Reader } from '../reader.ts';
import { childAt, childrenOf, findAll, textOf, type XmlElement } from '../xml/parse-xml.ts';
import { OfficeFile, type Relation, relationId } from './office-file.ts';

interface Slide {
  file: OfficeFile;
  relations: Relation[];
}

function lineOf(paragraph: XmlElement): string {
  const runs = childrenOf(paragraph).map((run) => (run.name === 'br' ? '\n' : findAll(run, 't').map(textOf).join('')));
  return runs.join('').trim();
}

function linesOf(element: XmlElement | undefined): string[] {
  return findAll(element, 'p').map(lineOf).filter(Boolean);
}

/** The kind of placeholder that a shape fills, if any. */
function roleOf(shape: XmlElement): string | undefined {
  const placeholder = childAt(shape, 'nvSpPr', 'nvPr', 'ph');
  return placeholder && (placeholder.attributes.type ?? 'content');
}

function isTitle(shape: XmlElement): boolean {
  return /^(title|ctrTitle)$/.test(roleOf(shape) ?? '');
}

function shapeText(shape: XmlElement): string {
  if (roleOf(shape) === 'sldNum') return '';
  if (isTitle(shape))
    return linesOf(shape).length > 0 ? `# ${escapeText(linesOf(shape).join(' ').replaceAll('\n', ' '))}` : '';
  const paragraphs = findAll(shape, 'p').filter(lineOf);
  const isList = /^(content|body)$/.test(roleOf(shape) ?? '') && paragraphs.length > 1;
  const lines = paragraphs.map((paragraph) => {
    const style = childAt(paragraph, 'pPr');
    const marker = childAt(style, 'buAutoNum')
      ? '1. '
      : childAt(style, 'buChar') || (isList && !childAt(style, 'buNone'))
        ? '- '
        : '';
    const indent = marker ? '    '.repeat(Math.min(8, Math.max(0, Number(style?.attributes.lvl) || 0))) : '';
    return indent + marker + escapeText(lineOf(paragraph));
  });
  return lines.join('\n');
}

/** A chart's title, and the figures that it was drawn from. */
function chartText(chart: XmlElement | undefined): string {
  const pointsOf = (series: XmlElement | undefined, ...names: string[]): Map<string | undefined, string> =>
    new Map(
      names
        .flatMap((name) => findAll(childAt(series, name), 'pt').reverse())
        .map((point) => [point.attributes.idx, textOf(point).trim()]),
    );
  const series = findAll(chart, 'ser');
  const values = series.map((one) => pointsOf(one, 'val', 'yVal'));
  const categories = pointsOf(series[0], 'cat', 'xVal');
  const places = [...new Set(values.flatMap((points) => [...points.keys()]))].sort(
    (first, second) => Number(first) - Number(second),
  );
  const header = ['', ...series.map((one) => findAll(childAt(one, 'tx'), 'v').map(textOf).join(' '))];
  const rows = places.map((place) => [categories, ...values].map((points) => points.get(place) ?? ''));
  const title = escapeText(linesOf(childAt(chart, 'chart', 'title')).join(' '));
  return [title, rows.length > 0 && writeTable([header, ...rows])].filter(Boolean).join('\n\n');
}

async function frameText(frame: XmlElement, { file, relations }: Slide): Promise<string> {
  const graphic = childAt(frame, 'graphic', 'graphicData');
  const partOf = (wanted: string | undefined): Promise<XmlElement | undefined> =>
    file.xml(relations.find(({ id }) => id === wanted)?.target);
  const table = childAt(graphic, 'tbl');
  if (table)
    return writeTable(
      childrenOf(table, 'tr').map((row) => childrenOf(row, 'tc').map((cell) => linesOf(cell).join('\n'))),
    );
  if (childAt(graphic, 'chart')) return chartText(await partOf(relationId(childAt(graphic, 'chart'))));
  const smartArt = await partOf(childAt(graphic, 'relIds')?.attributes['r:dm']);
  return linesOf(smartArt)
    .map((line) => `- ${escapeText(line)}`)
    .join('\n');
}

/** The title, then from the top down. A placeholder with no place of its own comes before what was added to the slide. */
function inReadingOrder(shapes: XmlElement[]): XmlElement[] {
  const placed = shapes.map((shape) => {
    const { x = 0, y = 0 } = findAll(shape, 'off')[0]?.attributes ?? {};
    return { shape, x: Number(x), y: isTitle(shape) ? -Number.MAX_SAFE_INTEGER : Math.round(Number(y) / 200_000) };
  });
  return placed.sort((first, second) => first.y - second.y || first.x - second.x).map(({ shape }) => shape);
}

async function blocksOf(group: XmlElement | undefined, slide: Slide): Promise<string[]> {
  const blocks: string[] = [];
  for (const shape of inReadingOrder(childrenOf(group))) {
    if (shape.name === 'sp') blocks.push(shapeText(shape));
    else if (shape.name === 'graphicFrame') blocks.push(await frameText(shape, slide));
    else if (shape.name === 'grpSp') blocks.push(...(await blocksOf(shape, slide)));
    else if (shape.name === 'AlternateContent') blocks.push(...(await blocksOf(childrenOf(shape)[0], slide)));
    else if (shape.name === 'pic')
      blocks.push(escapeText(childAt(shape, 'nvPicPr', 'cNvPr')?.attributes.descr?.replace(/\s+/g, ' ') ?? ''));
  }
  return blocks;
}

async function slideText(file: OfficeFile, path: string): Promise<string[]> {
  const relations = await file.relations(path);
  const blocks = await blocksOf(childAt(await file.xml(path), 'cSld', 'spTree'), { file, relations });
  const notesPage = await file.xml(relations.find(({ type }) => type === 'notesSlide')?.target);
  const notes = findAll(notesPage, 'sp').flatMap((shape) => (roleOf(shape) === 'body' ? linesOf(shape) : []));
  return [...blocks, notes.length > 0 ? `Notes: ${escapeText(notes.join('\n'))}` : ''].filter(Boolean);
}

export const pptx: Reader = {
  async text({ bytes }, options, result) {
    const file = await OfficeFile.open(bytes);
    const main = (await file.mainPart()) ?? '';
    const targets = new Map((await file.relations(main)).map(({ id, target }) => [id, target]));
    const slides = childrenOf(childAt(await file.xml(main), 'sldIdLst')).map((slide) =>
      targets.get(relationId(slide) ?? ''),
    );
    result.add('text', '');
    for (const [index, page] of choosePages(slides.length, options.pages).entries()) {
      const blocks = await slideText(file, slides[page - 1] ?? '');
      result.addText((index > 0 ? '\n\n' : '') + [pageMarker(page), ...blocks].join('\n\n'));
    }
    result.add('pages', slides.length);
  },
};
