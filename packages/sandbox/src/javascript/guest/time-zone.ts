import type { Host } from './host.ts';

/** QuickJS takes a local time for UTC when it looks up its offset, which is an hour off around a change of the clocks. */
export function useTimeZone(host: Host): void {
  const Native = Date;
  const { parse } = Native;
  function fromWallTime<Result>(read: () => Result): Result {
    host('readWallTime', true);
    try {
      return read();
    } finally {
      host('readWallTime', false);
    }
  }

  const methods = Native.prototype as unknown as Record<string, (this: Date, ...given: number[]) => number>;
  for (const field of ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
    methods[`set${field}`] = function (...given) {
      const shown = new Native(this.getTime() - this.getTimezoneOffset() * 60_000);
      methods[`setUTC${field}`]?.apply(shown, given);
      return this.setTime(shown.getTime() + fromWallTime(() => shown.getTimezoneOffset()) * 60_000);
    };
  }
  Native.parse = (text) => fromWallTime(() => parse(text));
  globalThis.Date = new Proxy(Native, {
    construct: (_target, given, Class) =>
      given.length > 1 || typeof given[0] === 'string'
        ? fromWallTime(() => Reflect.construct(Native, given, Class))
        : Reflect.construct(Native, given, Class),
  });
  Native.prototype.constructor = globalThis.Date;
}
