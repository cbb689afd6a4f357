import moment from 'moment-timezone';

const yearMs = 366 * 24 * 3600 * 1000;

function int32(...values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  for (const [index, value] of values.entries()) bytes.writeInt32BE(value, index * 4);
  return bytes;
}

function header(transitions: number, types: number, characters: number): Buffer {
  return Buffer.concat([Buffer.from('TZif2'), Buffer.alloc(15), int32(0, 0, 0, transitions, types, characters)]);
}

/** The data has no flag for daylight saving, so it is any period under a year whose clocks are ahead on both sides. */
function isDaylightSaving({ offsets, untils }: moment.MomentZone, period: number): boolean {
  const [before, offset, after] = [offsets[period - 1], offsets[period] ?? 0, offsets[period + 1]];
  if (before === undefined || after === undefined) return false;
  return offset < before && offset < after && (untils[period] ?? 0) - (untils[period - 1] ?? 0) < yearMs;
}

/** A zone in the format of RFC 8536, version 2. */
function zoneFile(zone: moment.MomentZone): Buffer {
  const names = `${[...new Set(zone.abbrs)].join('\0')}\0`;
  const periods = zone.abbrs.map((name, period) => {
    const secondsEast = Math.round(-60 * (zone.offsets[period] ?? 0));
    const rest = Buffer.of(Number(isDaylightSaving(zone, period)), names.indexOf(`${name}\0`));
    return Buffer.concat([int32(secondsEast), rest]).toString('hex');
  });
  const types = [...new Set(periods)];
  const times = Buffer.alloc((periods.length - 1) * 8);
  for (const [index, until] of zone.untils.slice(0, -1).entries()) {
    times.writeBigInt64BE(BigInt(Math.round(until / 1000)), index * 8);
  }
  return Buffer.concat([
    // The block for version 1 readers, at its smallest.
    header(0, 1, 1),
    Buffer.alloc(7),
    header(periods.length - 1, types.length, names.length),
    times,
    Buffer.from(periods.slice(1).map((period) => types.indexOf(period))),
    Buffer.from(types.join(''), 'hex'),
    Buffer.from(`${names}\n\n`),
  ]);
}

/** Every zone of the IANA database by its name, as the file that `zoneinfo` reads. */
export function zoneFiles(): [name: string, file: Buffer][] {
  return moment.tz.names().map((name) => [name, zoneFile(moment.tz.zone(name) as moment.MomentZone)]);
}
