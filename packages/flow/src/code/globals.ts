/** Every global that a code node's JavaScript has. */
export const codeGlobals: readonly string[] =
  `AggregateError Array ArrayBuffer AsyncDisposableStack BigInt BigInt64Array BigUint64Array Boolean Buffer DOMException
  DataView Date Decimal DisposableStack Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function
  Infinity Int16Array Int32Array Int8Array InternalError Intl Iterator JSON Map Math NaN Number Object Promise Proxy
  RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer String SuppressedError Symbol SyntaxError TextDecoder
  TextEncoder TypeError URIError URL URLSearchParams Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef
  WeakSet atob btoa console crypto decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite
  isNaN parseFloat parseInt performance queueMicrotask structuredClone undefined unescape`.split(/\s+/);

export const NO_MODULES = 'Code loads no modules. crypto, Buffer, URL, Intl and Decimal are there without one.';

const remedies: [names: RegExp, remedy: string][] = [
  [
    /^(\$input|\$json|\$items?|\$node|\$|\$binary|\$prevNode|items?)$/,
    'Code has only the variables that you give it: add one under Variables, such as items = {{ input.items }}. Its data is plain, with no .json or .all().',
  ],
  [/^(require|module|exports)$/, NO_MODULES],
  [
    /^(fetch|axios|XMLHttpRequest|WebSocket|\$http)$/,
    'Code has no network. Make the request in an HTTP Request node, and give its reply to the code as a variable.',
  ],
  [/^(setTimeout|setInterval|setImmediate)$/, 'Code cannot wait. Use a Delay node.'],
  [/^(\$now|\$today|DateTime|moment|luxon|dayjs|Temporal)$/, 'Use Date and Intl.DateTimeFormat.'],
  [
    /^(process|\$env|\$vars|\$secrets|secrets)$/,
    'Code has no environment and no secrets. Give it a setting under Variables, as {{ vars.NAME }}.',
  ],
  [/^\$getWorkflowStaticData$/, 'Code keeps nothing between runs. Use a table.'],
  [/^(\$execution|\$workflow)$/, 'Give it what it needs under Variables, such as {{ run.id }}.'],
];

/** What to do about a name that is not defined, for code that may have been written for Node.js or n8n. */
export function remedyForName(name: string, variables: readonly string[]): string {
  const given = variables.length > 0 ? `The variables are ${variables.join(', ')}.` : 'This code has no variables.';
  return remedies.find(([names]) => names.test(name))?.[1] ?? `${given} Add others under Variables.`;
}
