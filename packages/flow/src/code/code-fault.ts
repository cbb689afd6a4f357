/** Something wrong in a code node's source. `from` and `to` are offsets, and `line` counts from 1. */
export interface CodeFault {
  severity: 'error' | 'warning';
  detail: string;
  line: number;
  from: number;
  to: number;
}
