import type { Probe } from '../probe.ts';
import { pdfText } from './pdf-text.ts';
import { tableRows } from './table-rows.ts';

/** `read_file` and `write_file`, as steps of published flows. */
export const documents: Probe = async (subject) => [...(await pdfText(subject)), ...(await tableRows(subject))];
