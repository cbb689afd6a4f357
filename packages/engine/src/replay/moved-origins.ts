import { type Json, type VariableValues, valueOfVariable } from '@bridle/flow';

function originIn(value: Json | undefined): string | undefined {
  const url = typeof value === 'string' ? URL.parse(value) : null;
  return url && /^https?:$/.test(url.protocol) ? url.origin : undefined;
}

/** The origins of the recorded variables that lead elsewhere now, each with where. */
export function movedOrigins(recorded: VariableValues, present: VariableValues): Map<string, string> {
  const moved = new Map<string, string>();
  for (const [name, value] of Object.entries(recorded)) {
    const [was, is] = [originIn(value), originIn(valueOfVariable(present, name))];
    if (was && is && was !== is) moved.set(was, is);
  }
  return moved;
}
