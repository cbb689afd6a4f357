import type { Part } from '@bridle/flow';
import type { Findings, Spot } from './findings.ts';
import type { Span } from './span.ts';

/** The quotes of a JSON or GraphQL string, around the parts of what it says. */
export function inQuotes(quoted: Span, inside: (span: Span) => Part[]): Part[] {
  const end = quoted.text.length - 1;
  return [quoted.slice(0, 1).pasted, ...inside(quoted.slice(1, end).decode('json-string')), quoted.slice(end).pasted];
}

/** A string with its quotes. `read` takes its inside apart. */
export function stringParts(
  quoted: Span,
  spot: Spot,
  findings: Findings,
  read: (inside: Span, spot: Spot, findings: Findings) => Part[],
): Part[] {
  const parts = inQuotes(quoted, (inside) => read(inside, spot, findings));
  const parameter = findings.parameters.at(-1);
  const [, slot] = parts;
  if (parts.length !== 3 || typeof slot !== 'object' || !('parameter' in slot)) return parts;
  if (slot.parameter !== parameter?.id || typeof parameter.example !== 'string') return parts;
  // A plain string takes its quotes with it, so that a reviewer can give it another type.
  findings.parameters.pop();
  const { class: kind, field, reason, unsure, example } = parameter;
  return [
    findings.value(quoted.decode('json'), spot, { class: kind, reason, unsure, ...(field && { field }) }, example),
  ];
}
