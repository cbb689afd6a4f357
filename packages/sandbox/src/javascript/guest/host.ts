import type { Lent } from '../lent/session.ts';

export type Host = <Name extends keyof Lent>(name: Name, ...given: Parameters<Lent[Name]>) => ReturnType<Lent[Name]>;

/** The way to what the server lends. Only texts cross it. */
export function connect(lent: (request: string) => string): Host {
  const { parse, stringify } = JSON;
  const errors: Record<string, ErrorConstructor> = { RangeError, TypeError, SyntaxError };
  return (...request) => {
    const { value, name, message } = parse(lent(stringify(request)));
    if (name === undefined) return value;
    throw new (errors[name] ?? Error)(message);
  };
}
