import { type Box, inFrame, type Rules } from './geometry.ts';
import type { Pdfium } from './pdfium.ts';

type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

const [PATH, IMAGE, FORM] = [2, 3, 5];
const [LINE_TO, CURVE_TO] = [0, 1];
const THICKEST = 2.5;
const SHORTEST = 4;
/** More than these are a drawing's, and not a table's. */
const MOST_SEGMENTS = 1000;
const MOST_RULES = 400;
const MOST_OBJECTS = 20_000;

function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l];
}

/** Joins the pieces of one rule: a table's borders are often drawn cell by cell. */
function joined(pieces: Box[], across: 'top' | 'left', from: 'top' | 'left', to: 'bottom' | 'right'): Box[] {
  const rules: Box[] = [];
  const lanes: Box[][] = [];
  for (const piece of pieces.sort((first, second) => first[across] - second[across])) {
    const lane = lanes.at(-1);
    if (lane && piece[across] - (lane[0] as Box)[across] <= THICKEST) lane.push(piece);
    else lanes.push([piece]);
  }
  for (const lane of lanes) {
    let rule: Box | undefined;
    for (const piece of lane.sort((first, second) => first[from] - second[from])) {
      if (rule && piece[from] <= rule[to] + THICKEST) rule[to] = Math.max(rule[to], piece[to]);
      else {
        rule = piece;
        rules.push(piece);
      }
    }
  }
  return rules.length > MOST_RULES ? [] : rules;
}

/** A page's rules, in the frame of text with that turn, and whether it shows anything besides text. */
export function readDrawings(pdfium: Pdfium, page: number, turn: number): { rules: Rules; hasPictures: boolean } {
  const { api, scratch } = pdfium;
  const horizontal: Box[] = [];
  const vertical: Box[] = [];
  let hasPictures = false;
  let objects = 0;

  const matrixOf = (object: number, outer: Matrix): Matrix => {
    api.FPDFPageObj_GetMatrix(object, scratch);
    return multiply([0, 1, 2, 3, 4, 5].map((index) => pdfium.float(index)) as Matrix, outer);
  };

  const addPath = (path: number, outer: Matrix): void => {
    const count = api.FPDFPath_CountSegments(path);
    if (count > MOST_SEGMENTS) return;
    const [a, b, c, d, e, f] = matrixOf(path, outer);
    let [lastX, lastY] = [0, 0];
    for (let index = 0; index < count; index++) {
      const segment = api.FPDFPath_GetPathSegment(path, index);
      const type = api.FPDFPathSegment_GetType(segment);
      hasPictures ||= type === CURVE_TO;
      api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
      const x = a * pdfium.float(0) + c * pdfium.float(1) + e;
      const y = b * pdfium.float(0) + d * pdfium.float(1) + f;
      if (type === LINE_TO) {
        const box = inFrame(turn, Math.min(x, lastX), Math.min(y, lastY), Math.max(x, lastX), Math.max(y, lastY));
        const [width, height] = [box.right - box.left, box.bottom - box.top];
        if (height < 1 && width > SHORTEST) horizontal.push(box);
        else if (width < 1 && height > SHORTEST) vertical.push(box);
      }
      [lastX, lastY] = [x, y];
    }
  };

  const visit = (count: number, objectAt: (index: number) => number, outer: Matrix): void => {
    for (let index = 0; index < count && objects++ < MOST_OBJECTS; index++) {
      const object = objectAt(index);
      const type = api.FPDFPageObj_GetType(object);
      if (type === PATH) addPath(object, outer);
      else if (type === IMAGE) hasPictures = true;
      else if (type === FORM) {
        visit(
          api.FPDFFormObj_CountObjects(object),
          (inner) => api.FPDFFormObj_GetObject(object, inner),
          matrixOf(object, outer),
        );
      }
    }
  };

  visit(api.FPDFPage_CountObjects(page), (index) => api.FPDFPage_GetObject(page, index), [1, 0, 0, 1, 0, 0]);
  const rules = {
    horizontal: joined(horizontal, 'top', 'left', 'right'),
    vertical: joined(vertical, 'left', 'top', 'bottom'),
  };
  return { rules, hasPictures };
}
