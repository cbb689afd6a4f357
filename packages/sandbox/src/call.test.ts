import { ExactInteger, type JsonObject, parseJson } from '@bridle/flow';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { body, useSandbox } from './testing/calls.ts';

const { call, failure } = useSandbox({ size: 2 });
const imports = `import asyncio, collections, dataclasses, enum, sys, threading, typing, uuid
from datetime import *
from decimal import Decimal
`;
const echo = 'def run(value): return value';

describe('values', () => {
  test('any JSON comes back as it went', async () => {
    const property = fc.asyncProperty(fc.json({ stringUnit: 'binary' }), async (text) => {
      expect(JSON.stringify(await call(echo, { value: JSON.parse(text) }))).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('large integers stay exact', async () => {
    const result = await call('def run(n: int): return n + 1', { n: new ExactInteger(2n ** 70n) });
    expect(String(result)).toBe(String(2n ** 70n + 1n));
  });

  test('long decimals stay exact, as a Decimal and when they are passed on', async () => {
    const numbers = '[0.12345678901234567890,12345678901234567.89,1e400,-1e-400,0.30000000000000004]';
    const source = `from decimal import Decimal
def run(any, floats: list[float], price: Decimal, count: int):
  return [any, floats, price + Decimal("0.01"), count, any[1] * 0]`;
    const given = `{"any":${numbers},"floats":${numbers},"price":12345678901234567.89,"count":1e30}`;
    expect(JSON.stringify(await call(source, parseJson(given)))).toBe(
      `[${numbers},${numbers},"12345678901234567.90",${10n ** 30n},0]`,
    );
  });

  test('8 MB go in and come out', async () => {
    const value = 'é\ud800'.padEnd(8 * 1024 * 1024, 'x');
    expect((await call(echo, { value })) === value).toBe(true);
  });

  test.each(['', 'from __future__ import annotations\n'])('arguments take their hinted types %j', async (future) => {
    const source = `${future}${imports}
class Size(enum.Enum):
    SMALL = "s"
class Stop(typing.TypedDict):
    on: date
    note: typing.NotRequired[str]
@dataclasses.dataclass
class Trip:
    stops: list[Stop]
    price: Decimal | None = None
def run(a: float, /, trip: Trip, size: Size, pair: tuple[int, time], tags: "set[str]", by: dict[int, bool]):
    return repr((a, trip, size, pair, tags, by))`;
    const trip = { stops: [{ on: '2026-02-03' }], price: 0.1 };
    const given: JsonObject = { a: 1, trip, size: 's', pair: [1, '10:30'], tags: ['x', 'x'], by: { 7: true } };
    expect(await call(source, given)).toBe(
      "(1.0, Trip(stops=[{'on': datetime.date(2026, 2, 3)}], price=Decimal('0.1')), <Size.SMALL: 's'>, " +
        "(1, datetime.time(10, 30)), {'x'}, {7: True})",
    );
    expect(await failure(source, { ...given, trip: { stops: [{ on: 'soon' }] } })).toMatchObject({
      code: 'invalid_arguments',
      message: 'The argument trip.stops[0].on is not a valid date.',
    });
  });

  test.each([
    [
      'datetime(2026, 1, 2, 3, tzinfo=UTC), time(4, 5), timedelta(minutes=1)',
      ['2026-01-02T03:00:00+00:00', '04:05:00', 60],
    ],
    ['Decimal("19.90"), {3, 1}, uuid.UUID(int=0)', ['19.90', [1, 3], '00000000-0000-0000-0000-000000000000']],
    ['collections.namedtuple("P", "x y")(1, 2), enum.Enum("E", {"A": "a"}).A', [{ x: 1, y: 2 }, 'a']],
    ['dataclasses.make_dataclass("D", ["on"])(date(2026, 1, 2))', { on: '2026-01-02' }],
    ['{1: 2, None: 3, date(2026, 1, 2): 4}', { 1: 2, null: 3, '2026-01-02': 4 }],
  ])('returns %s', async (expression, expected) => {
    expect(await call(imports + body(`return ${expression}`))).toEqual(expected);
  });

  test.each([
    ['return {"a": [1, 2j]}', "a value of type complex at result['a'][1]"],
    ['return [float("nan")]', 'the float nan at result[0]'],
    ['a = []; a.append(a); return a', 'a list that contains itself at result[0]'],
    ['return {1: 1, "1": 2}', "a second key that reads '1'"],
  ])('refuses the result of %s', async (line, words) => {
    expect(await failure(body(line))).toMatchObject({
      code: 'invalid_result',
      message: expect.stringContaining(words),
    });
  });
});

describe('failures', () => {
  test('a traceback has only the lines of the tool', async () => {
    const error = await failure(
      'import json\r\ndef read():\r\n  return json.loads("{")\r\nasync def run():\r\n  read()',
    );
    expect(error).toMatchObject({ code: 'python_error', delivery: undefined, data: { line: 3 } });
    expect(error.message).toMatch(/^JSONDecodeError: Expecting/);
    expect(String(error.data?.traceback).match(/File .*\n.*/g)).toEqual([
      'File "tool.py", line 5, in run\n    read()',
      'File "tool.py", line 3, in read\n    return json.loads("{")',
    ]);
  });

  test.each([
    ['sys.exit(3)', 'python_error', 'sys.exit(3)'],
    ['run()', 'python_error', 'RecursionError'],
    ['input()', 'python_error', 'input() has nobody to ask'],
    ['threading.Thread().start()', 'python_error', 'Threads are not available'],
    ['import os; os._exit(1)', 'python_crashed', 'ended its own process'],
    ['return bytearray(300 << 20)', 'python_memory', '256 MB'],
    ['global a; a = []\n    while True: a.append(str(len(a)) * 100)', 'python_memory', '256 MB'],
    ['open("big", "wb").write(bytes(33 << 20))', 'python_error', '32 MB of files'],
    ['open("big", "wb").truncate(1 << 30)', 'python_error', '32 MB of files'],
    ['return "x" * (17 << 20)', 'result_too_large', '16 MB'],
  ])('%s fails clearly, and the next call works', async (line, code, words) => {
    expect(await failure(imports + body(line))).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(await call(echo, { value: 1 })).toBe(1);
  });

  test('recursion inside C code fails clearly', async () => {
    const source = imports + body('sys.setrecursionlimit(10**6)', 'f = lambda _: list(map(f, [0]))', 'f(0)');
    expect((await failure(source)).message).toMatch(/recursion/i);
  });

  test('printed output is capped, with a note', async () => {
    const onPrinted = vi.fn();
    await call(imports + body('print("é", file=sys.stderr)', 'print("x" * 100_000)'), {}, { onPrinted });
    expect(onPrinted.mock.calls).toEqual([[`é\n${'x'.repeat(65_533)}\n[Output past the limit of 64 KB was dropped.]`]]);
  });
});

describe('the standard library', () => {
  test.each([
    ['hashlib', 'hashlib.sha256(b"abc").hexdigest()[:8]', 'ba7816bf'],
    [
      'sqlite3',
      'sqlite3.connect("a.db").execute("create table t as select 6 * 7").execute("select * from t").fetchone()',
      [42],
    ],
    ['csv', 'list(csv.reader([\'a,"b,c"\']))', [['a', 'b,c']]],
    ['statistics', 'statistics.median([1, 9, 2])', 2],
    ['gzip', 'gzip.decompress(gzip.compress(b"a")).decode()', 'a'],
    ['xml.etree.ElementTree as tree', 'tree.fromstring("<a>b</a>").text', 'b'],
    ['zoneinfo', '"Europe/Kyiv" in zoneinfo.available_timezones()', true],
    ['asyncio', 'asyncio.run(asyncio.sleep(0.01, 5))', 5],
    ['tempfile', 'tempfile.TemporaryFile().write(b"ab")', 2],
  ])('%s', async (module, expression, expected) => {
    expect(await call(`import ${module}\n${body(`return ${expression}`)}`)).toEqual(expected);
  });

  test.each([
    ['America/New_York', '2040-07-01T12:00Z', '08:00 EDT 1:00:00'],
    ['Europe/Berlin', '2026-03-29T00:59Z', '01:59 CET 0:00:00'],
    ['Europe/Berlin', '2026-03-29T01:00Z', '03:00 CEST 1:00:00'],
    ['Asia/Kolkata', '2026-01-01T00:00Z', '05:30 IST 0:00:00'],
    ['UTC', '2026-01-01T00:00Z', '00:00 UTC 0:00:00'],
  ])('the time in %s at %s', async (zone, at, expected) => {
    const source = `${imports}from zoneinfo import ZoneInfo
def run(zone: str, at: datetime):
    local = at.astimezone(ZoneInfo(zone))
    return f"{local:%H:%M %Z} {local.dst()}"`;
    expect(await call(source, { zone, at })).toBe(expected);
  });

  test('async def run, with gather', async () => {
    const source = `${imports}async def run(): return await asyncio.gather(asyncio.sleep(0.02, 1), asyncio.sleep(0, 2))`;
    expect(await call(source)).toEqual([1, 2]);
  });
});
