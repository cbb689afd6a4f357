/** What a Python tool's text shows that it does. It is a reading, not a proof: the sandbox is the boundary. */
export interface PythonTraits {
  usesNetwork: boolean;
  /** Whether some request's host is not written out. */
  computesHost: boolean;
  /** The hosts that it names. */
  hosts: string[];
  /** What it runs or imports code with, such as `eval`. */
  dynamic: string | undefined;
  isObfuscated: boolean;
  /** The modules that it imports from packages, whose code nobody has read here. */
  packages: string[];
}

const commentOrString = /#.*|("""|''')[\s\S]*?(?:\1|$)|(["'])(?:\\.|(?!\2)[^\\\n])*\2?/g;
const networkModule =
  /\b(?:urllib\.request|urlopen|urlretrieve|pyodide\.http|pyfetch|open_url|http\.client)\b|\b(?:import|from)[ \t]+(?:[\w.]+,[ \t]*){0,20}(?:requests|httpx|aiohttp|urllib3|socket|js)\b|\bfrom[ \t]+(?:urllib|pyodide|http)[ \t]+import\b.{0,200}\b(?:request|http|client)\b/;
const request =
  /\b(?:urlopen|urlretrieve|Request|pyfetch|open_url|fetch|(?:requests|httpx|pyxhr)\.(?:get|head|post|put|patch|delete))\(\s*(?:url\s*=\s*)?(?=([^\n]{0,200}))/g;
const assignment = /^[ \t]*(\w+)[ \t]*(?::[^=\n]{1,80})?=(?!=)[ \t]*(.*)/gm;
/** Where a name gets a value other than by `=`: as a parameter, in a loop, or after `as`. */
const binding = /\bdef[ \t]+\w+\(([^)]{0,2000})|\bfor[ \t]([\w, \t()]{1,200}?)[ \t]in\b|\bas[ \t]+(\w+)/g;
const dynamicCode =
  /(?<![\w.])(?<!def )(?:eval|exec|compile)(?=\s*\()|\b(?:__import__|importlib|runpy|micropip|run_js)\b/;
const decoding = /\b(?:b(?:16|32|64|85)decode|a85decode|fromhex|unhexlify|decompress|codecs\.decode|chr)\s*\(|\[::-1\]/;
const reachingInside = /\b(?:__builtins__|__subclasses__|__globals__|marshal\.loads)\b/;
const MOST_HOPS = 4;

/** Whether an expression begins with a URL whose host is written out and ended. */
function hasFixedHost(expression: string, assigned: Map<string, RegExpExecArray[]>, hops: number): boolean {
  // A Request's own URL is judged where it is made.
  if (/^(?:[\w.]+\.)?Request\(/.test(expression)) return true;
  if (/^[rf]{0,2}["']https?:\/\/[\w.:-]+(?:[/?]|["']\s*(?:[,)]|$))/i.test(expression)) return true;
  const [, name = '', after = ''] = /^(?:f["']\{)?(\w+)\}?(.*)/.exec(expression) ?? [];
  const [first, ...others] = assigned.get(name) ?? [];
  const only = first?.[2]?.slice(0, 200);
  if (only === undefined || others.length > 0 || hops === 0 || !hasFixedHost(only, assigned, hops - 1)) return false;
  return /:\/\/[\w.:-]+[/?]/.test(only) || /^\s*(?:[,)/?]|$|\+\s*f?["'][/?])/.test(after);
}

export function readPython(source: string, packages: string[] = []): PythonTraits {
  const text = source.replace(commentOrString, (part) => (part.startsWith('#') ? '' : part));
  // An f-string holds code.
  const code = source.replace(commentOrString, (part, _long, _short, at: number) =>
    /f/i.test(source[at - 1] ?? '') ? (part.match(/\{[^{}]*\}/g) ?? []).join(' ') : '""',
  );
  const usesNetwork = networkModule.test(code);
  const assigned = Map.groupBy(text.matchAll(assignment), ([, name = '']) => name);
  for (const [, ...groups] of code.matchAll(binding))
    for (const [, name = ''] of groups.join(',').matchAll(/(?:^|[,(])[\s*]*(\w+)/g)) assigned.delete(name);
  const urls = [...text.matchAll(request)].map(([, url = '']) => url);
  const dynamic = dynamicCode.exec(code)?.[0];
  return {
    usesNetwork,
    computesHost: usesNetwork && (urls.length === 0 || !urls.every((url) => hasFixedHost(url, assigned, MOST_HOPS))),
    hosts: [
      ...new Set([...text.matchAll(/["']https?:\/\/([\w.-]*\w(?::\d{1,5})?)[/?"']/g)].map(([, host = '']) => host)),
    ],
    dynamic,
    packages,
    isObfuscated: reachingInside.test(code) || (dynamic !== undefined && decoding.test(code)),
  };
}
