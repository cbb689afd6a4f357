import { expect, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';

const timezone = 'Europe/Paris';

test.each([
  [{}, '2024-01-15T12:00:00.000Z'],
  [{ add: '-3 days 2 hours' }, '2024-01-12T10:00:00.000Z'],
  [{ add: '1 week ago' }, '2024-01-08T12:00:00.000Z'],
  [{ add: 'P1DT2H', timezone: 'UTC+5:30' }, '2024-01-16T19:30:00.000+05:30'],
  [{ at: '2024-01-31', add: { month: 1 } }, '2024-02-29T00:00:00.000Z'],
  [{ at: '2024-03-30T12:00', add: '1 day', timezone }, '2024-03-31T12:00:00.000+02:00'],
  [{ at: '2024-03-30T12:00', add: '24h', timezone }, '2024-03-31T13:00:00.000+02:00'],
  [{ at: '2024-03-30T12:00+01:00', add: '1 day', timezone }, '2024-03-31T12:00:00.000+02:00'],
  [{ at: '2024-10-27 02:30', timezone }, '2024-10-27T02:30:00.000+02:00'],
  [{ at: '2024-10-27T02:30+01:00', timezone }, '2024-10-27T02:30:00.000+01:00'],
  [{ at: '2024-03-31T02:30', timezone }, '2024-03-31T03:30:00.000+02:00'],
  [{ at: 'Tue, 02 Jan 2024 10:00:00 -0500' }, '2024-01-02T15:00:00.000Z'],
  [{ at: ' January 2, 2024\n' }, '2024-01-02T00:00:00.000Z'],
  [{ at: '20240102' }, '2024-01-02T00:00:00.000Z'],
  [{ at: '1700000000' }, '2023-11-14T22:13:20.000Z'],
  [{ at: 0 }, '1970-01-01T00:00:00.000Z'],
])('%j is %s', async (values, iso) => expect(await callBuiltIn('date_time', values)).toEqual({ iso, formatted: iso }));

test.each([
  ['yyyyMMddHHmmss', '20240115120000'],
  ['HH:mm dd.MM.yyyy', '12:00 15.01.2024'],
  ["d'd' m'm'", '15d 0m'],
])('the format %s is accepted', async (format, formatted) => {
  expect(await callBuiltIn('date_time', { format })).toMatchObject({ formatted });
});

test('formats in English', async () => {
  const result = await callBuiltIn('date_time', { timezone, format: 'cccc d LLLL yyyy, HH:mm' });
  expect(result).toMatchObject({ formatted: 'Monday 15 January 2024, 13:00' });
});

test.each([
  [{ at: '01/02/2024' }, 'ambiguous'],
  [{ at: 1700000000000 }, 'milliseconds'],
  [{ at: '1700000000000' }, 'milliseconds'],
  [{ at: '2023-02-29' }, 'not a real date'],
  [{ at: '10:30' }, 'not a date'],
  [{ at: '' }, 'not a date'],
  [{ add: { years: 1e9 } }, 'out of range'],
])('fails on %j', async (values, cause) => {
  const send = await prepareBuiltIn('date_time', values);
  expect(send).toThrow(cause);
});

test.each([
  [{ timezone: 'Mars/Base' }, 'not a time zone'],
  [{ timezone: 'local' }, 'not a time zone'],
  [{ timezone: 'UTC+99' }, 'not a time zone'],
  [{ timezone: 'UTC-5:75' }, 'not a time zone'],
  [{ timezone: '+23:00' }, 'not a time zone'],
  [{ format: 'yyyy-mm-dd' }, 'mixes up'],
  [{ format: 'dd/mm/yyyy' }, 'mixes up'],
  [{ format: 'HH:MM' }, 'mixes up'],
  [{ add: '5 m' }, 'not a unit'],
  [{ add: '1 day or so' }, 'not a duration'],
  [{ format: 'YYYY-MM-DD' }, 'not a Luxon pattern'],
])('refuses %j', async (values, cause) => {
  await expect(prepareBuiltIn('date_time', values)).rejects.toThrow(cause);
});
