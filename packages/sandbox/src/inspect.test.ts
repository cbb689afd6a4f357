import { describe, expect, test } from 'vitest';
import { body, useSandbox } from './testing/calls.ts';

const { sandbox, failure } = useSandbox();
const inspect = (source: string) => sandbox.inspect(source, 'ada');
const text = { type: 'string' };
const integer = { type: 'integer' };
const orNull = (schema: object) => ({ anyOf: [schema, { type: 'null' }] });

describe('parameters', () => {
  test.each([
    ['float', { type: 'number' }],
    ['Any', {}],
    ['typing.List[str]', { type: 'array', items: text }],
    ['set[int]', { type: 'array', items: integer }],
    ['tuple[int, ...]', { type: 'array', items: integer }],
    ['tuple[int, str]', { type: 'array', prefixItems: [integer, text], minItems: 2, maxItems: 2 }],
    ['Dict[str, int]', { type: 'object', additionalProperties: integer }],
    ['Optional[str]', orNull(text)],
    ['"int | None"', orNull(integer)],
    ['Union[int, str | None]', { anyOf: [integer, text, { type: 'null' }] }],
    ['Literal["a", "b"]', { ...text, enum: ['a', 'b'] }],
    ['Annotated[int, "How many"]', { ...integer, description: 'How many' }],
    ['datetime.date', { ...text, format: 'date' }],
    ['UUID', { ...text, format: 'uuid' }],
  ])('%s', async (hint, schema) => {
    expect((await inspect(`def run(value: ${hint}): pass`)).parameters.properties).toEqual({ value: schema });
  });

  test('classes of the source, defaults and kinds of parameter', async () => {
    const { parameters } = await inspect(`
class Size(Enum):
    SMALL = "s"
    LARGE = "l"
class Address(TypedDict):
    city: str
    floor: NotRequired[int]
@dataclass
class Order:
    to: Address
    parts: list["Order"] = field(default_factory=list)
def run(order: Order, /, size: Size = Size.SMALL, *, when=now(), limit=10**2, big=12345678901234567890, **more: int):
    pass`);
    const object = (properties: object, required: string[]) => ({
      type: 'object',
      properties,
      required,
      additionalProperties: false,
    });
    expect(parameters).toMatchObject({ required: ['order'], additionalProperties: integer });
    expect(parameters.properties).toEqual({
      order: object({ to: object({ city: text, floor: integer }, ['city']), parts: { type: 'array', items: {} } }, [
        'to',
      ]),
      size: { ...text, enum: ['s', 'l'], default: 's' },
      when: {},
      limit: {},
      big: { default: expect.anything() },
    });
    expect(JSON.stringify(parameters)).toContain('"default":12345678901234567890');
  });

  test.each([
    ['Google', 'Args:\n\t\tcity (str): Where,\n\t\t\tby name.\n\t\tdays: How long.'],
    ['NumPy', 'Parameters\n\t----------\n\tcity : str\n\t\tWhere,\n\t\tby name.\n\tdays : int\n\t\tHow long.'],
    ['Sphinx', ':param str city: Where,\n\t\tby name.\n\t:param days: How long.\n\t:type days: int'],
  ])('a %s docstring, in a file with a BOM, CRLF and tabs', async (_style, list) => {
    const source = `\uFEFFdef run(city, days):\n\t"""Forecast.\n\n\t${list}\n\n\tReturns:\n\t\tRain.\n\t"""\n`;
    expect(await inspect(source.replaceAll('\n', '\r\n'))).toMatchObject({
      faults: [],
      description: expect.stringMatching(/^Forecast\.\n\nReturns:\n +Rain\.$/),
      parameters: { properties: { city: { description: 'Where, by name.' }, days: { description: 'How long.' } } },
    });
  });

  test('nothing is run', async () => {
    expect((await inspect('while True: pass\ndef run(a: 1 / 0 = 1 / 0): pass')).faults).toEqual([]);
  });
});

describe('screening', () => {
  test.each([
    ['pass\nimport subprocess as s', 'subprocess is not allowed'],
    ['pass\nfrom ctypes.util import find_library', 'ctypes is not allowed'],
    ['pass\nimport json, socket', 'socket is not allowed'],
    ['pass\nfrom os import system as s', 'os.system is not allowed'],
    ['import os.path\nos.system("x")', 'os.system is not allowed'],
    ['import os as o; p = o\np.system("x")', 'os.system is not allowed'],
    ['from os import *\nsystem("x")', 'os.system is not allowed'],
    ['import os\ngetattr(os, "system")', 'os.system is not allowed'],
    ['import builtins as b\nb.eval("1")', 'eval is not allowed'],
    ['pass\ne = eval', 'eval is not allowed'],
    ['pass\neval = eval', 'eval is not allowed'],
    ['pass\ndef f(eval=eval): pass', 'eval is not allowed'],
    ['def f(exec): pass\nexec("1")', 'exec is not allowed'],
    ['class A:\n def exec(self): exec("1")', 'exec is not allowed'],
    ['pass\n__import__("subprocess")', 'subprocess is not allowed'],
    ['pass\n__import__("os").system("x")', 'os.system is not allowed'],
    ['import importlib\nimportlib.import_module("socket")', 'socket is not allowed'],
    ['pass\nimport requests', 'The module requests is not available'],
    ['pass\nimport js', 'The module js is not available'],
    ['pass\nimport xml.nothing', 'The module xml.nothing is not available'],
    ['pass\nx = (', 'SyntaxError'],
    ['pass\nawait x', 'SyntaxError'],
  ])('rejects %j', async (source, reason) => {
    const { faults } = await inspect(`${source}\ndef run(): pass`);
    expect(faults).toEqual([{ line: 2, reason: expect.stringContaining(reason) }]);
  });

  test.each([
    '# import subprocess\nnote = "eval(x), os.system and socket"',
    'import re, ast\nre.compile("a"); ast.literal_eval("1")',
    'class Job:\n def exec(self): return self.exec\nJob().exec()',
    'def eval(x): return x\neval(1)',
    'def f(exec): return exec + 1\n[eval for eval in "ab"]',
    'import platform, os.path\nplatform.system()\nsocket = 1',
    'from ast import literal_eval as eval\neval("1")',
    'try:\n import numpy\nexcept ImportError:\n pass',
    'import pyodide.http, xml.etree.ElementTree, collections.abc',
  ])('accepts %j', async (source) => {
    expect((await inspect(`${source}\ndef run(): pass`)).faults).toEqual([]);
  });

  test.each([
    ['def main(): pass', 'no function named run'],
    [body('yield 1'), 'not yield'],
    ['#'.repeat(200_001), 'limit of 200000 characters'],
    ['def run(): pass\0', 'null bytes'],
    [body(`return ${'-'.repeat(100_000)}1`), /too (complex|deep)|recursion/i],
  ])('unusable source %#', async (source, reason) => {
    expect((await inspect(source)).faults[0]?.reason).toMatch(reason);
  });

  test('a call is screened too, and refused', async () => {
    const expected = { code: 'invalid_source', delivery: 'refused', data: { line: 2 } };
    expect(await failure(body('return eval("1")'))).toMatchObject(expected);
  });
});
