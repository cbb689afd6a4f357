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
  return (value) => {
    if (typeof value === 'string' && holdsMarker(value)) refuse(value);
    return value;
  };
}
