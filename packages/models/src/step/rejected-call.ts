import type { ModelPart } from '@bridle/flow';

/** A call that is not to be made, as far as it can be read from what the model wrote, so that the model is told why. */
export function rejectedCall(written: string, fault: string): ModelPart {
  const name = /"name": ?"([\w.-]{1,64})"|<function=([\w.-]{1,64})/.exec(written);
  const key = /"(arguments|parameters)":/.exec(written);
  const given = key ? written.slice(key.index + key[0].length, written.lastIndexOf('}')).trim() : written;
  return { type: 'call', id: '', name: name?.[1] ?? name?.[2] ?? 'unknown', arguments: given, fault };
}
