import type { Host } from './host.ts';

/** A `console` whose lines are kept with the step. */
export function installConsole(host: Host): void {
  const DEPTH = 6;
  const ITEMS = 100;
  const LINE_CHARACTERS = 80;

  function list<Item>(open: string, all: Item[], close: string, showItem: (item: Item) => string): string {
    const items = all.slice(0, ITEMS).map(showItem);
    if (all.length > ITEMS) items.push(`… ${all.length - ITEMS} more`);
    const line = items.join(', ');
    if (line.length <= LINE_CHARACTERS) return line ? `${open} ${line} ${close}` : open + close;
    return `${open}\n  ${items.join(',\n').replaceAll('\n', '\n  ')}\n${close}`;
  }

  function show(value: unknown, around: unknown[]): string {
    if (typeof value === 'string') return around.length > 0 ? JSON.stringify(value) : value;
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value === 'function') return `[Function ${value.name}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    if (around.includes(value)) return '[Circular]';
    if (around.length > DEPTH) return '…';
    const inner = (item: unknown): string => show(item, [...around, value]);
    if (Array.isArray(value)) return list('[', value, ']', inner);
    if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
    if (value instanceof Map) return list('Map {', [...value], '}', (entry) => entry.map(inner).join(' => '));
    if (value instanceof Set) return list('Set {', [...value], '}', inner);
    if (value instanceof Uint8Array) return list('Bytes [', [...value], ']', inner);
    if (value instanceof Promise) return '[Promise]';
    if (typeof value.toString === 'function' && value.toString !== Object.prototype.toString) return String(value);
    return list(
      '{',
      Object.entries(value),
      '}',
      ([key, item]) => `${/^\w+$/.test(key) ? key : inner(key)}: ${inner(item)}`,
    );
  }

  let hasRoom = true;
  function log(...values: unknown[]): void {
    if (!hasRoom) return;
    const [first, ...rest] = values;
    const fill = (mark: string): string => (rest.length > 0 ? show(rest.shift(), []) : mark);
    const opening = typeof first === 'string' && rest.length > 0 ? first.replace(/%[sdifoOj]/g, fill) : first;
    const parts = values.length > 0 ? [opening, ...rest] : [];
    hasRoom = host('print', `${parts.map((value) => show(value, [])).join(' ')}\n`);
  }

  const ignored = (): void => {};
  Object.assign(globalThis, {
    console: {
      ...Object.fromEntries(
        ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace', 'group'].map((name) => [name, log]),
      ),
      assert: (holds: unknown, ...values: unknown[]) => (holds ? undefined : log('Assertion failed', ...values)),
      groupEnd: ignored,
      // The clock stands still.
      time: ignored,
      timeEnd: ignored,
    },
  });
}
