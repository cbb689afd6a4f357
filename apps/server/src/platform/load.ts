import { Capacity } from '@bridle/engine';
import { BridleError, type ServerLimits, serverLimits } from '@bridle/flow';

/** What requests share. The engine has the room for runs. */
export type Load = Record<'bodies' | 'streams' | 'streamData', Capacity>;

export function createLoad(limits: ServerLimits): Load {
  return {
    bodies: new Capacity(limits, 'bodies', 'bytes in requests under way'),
    streams: new Capacity(limits, 'streams', 'open streams'),
    streamData: new Capacity(limits, 'streamData', 'bytes that wait for readers of streams'),
  };
}

/** The server's limits, with the changes that `BRIDLE_LIMITS` lists as `name=number`. */
export function readLimits(entries: readonly string[]): ServerLimits {
  const changes = entries.map((entry) => {
    const [, name = '', value] = /^(\w+)\s*=\s*([1-9]\d{0,14})$/.exec(entry) ?? [];
    if (Object.hasOwn(serverLimits, name)) return [name, Number(value)];
    const names = Object.keys(serverLimits).join(', ');
    const detail = `BRIDLE_LIMITS has "${entry}". Write NAME=NUMBER, with a whole number above 0 and one of ${names}.`;
    throw new BridleError('invalid_setting', detail);
  });
  return { ...serverLimits, ...Object.fromEntries(changes) };
}
