import type { Host } from './host.ts';

/** For a call that is given a masked value: comparing, searching or cutting its marker would say nothing of the value. */
export function guardMarkers(host: Host): (value: unknown) => unknown {
  const texts = String.prototype as unknown as Record<string, (this: string, ...given: unknown[]) => unknown>;
  const { indexOf } = String.prototype;
  const refuse = (text: string): void => host('refuseMarker', text, new Error().stack ?? '');
  const holdsMarker = (text: string): boolean =>
    indexOf.call(text, '[redacted:') >= 0 || indexOf.call(text, '[REDACTED:') >= 0;

  const names =
    'at charAt endsWith includes indexOf lastIndexOf localeCompare match search slice split startsWith substr substring';
  for (const name of names.split(' ')) {
    const method = texts[name];
    texts[name] = function (...given) {
      const text = String(this);
      // A longer text that holds a marker is still mostly itself.
      if (text[0] === '[' && indexOf.call(text, ']') === text.length - 1 && holdsMarker(text)) refuse(text);
      return method?.apply(this, given);
    };
  }
  const check = (value: unknown): unknown => {
    if (typeof value === 'string' && holdsMarker(value)) refuse(value);
    return value;
  };

  // A hashed or encoded marker is the same for every customer, and no later call could tell it from a real value.
  function guard(holder: object, name: string): void {
    const method = Reflect.get(holder, name);
    Reflect.set(holder, name, function (this: unknown, ...given: unknown[]) {
      const result = method.apply(this, given.map(check));
      if (name === 'createHash' || name === 'createHmac') guard(result, 'update');
      return result;
    });
  }
  for (const name of ['btoa', 'encodeURI', 'encodeURIComponent']) guard(globalThis, name);
  for (const name of ['createHash', 'createHmac']) guard(crypto, name);
  guard(Buffer, 'from');
  guard(TextEncoder.prototype, 'encode');
  const writeQuery = URLSearchParams.prototype.toString;
  URLSearchParams.prototype.toString = function () {
    this.forEach(check);
    return writeQuery.call(this);
  };
  return check;
}
