/** Liquid's filter for what JavaScript, Python or Jinja calls by these names. */
const filterFor = new Map(
  `size length len count|upcase upper touppercase|downcase lower tolowercase|strip trim|json tojson stringify dump|
parse_json parse fromjson loads|parse_number int float number parseint parsefloat|format_number tofixed tolocalestring format|
money currency|plus add|times multiply|divided_by divide|where filter select selectattr|uniq unique|replace replaceall|
slice substring substr|url_encode urlencode encodeuricomponent|date strftime toformat toisostring|at_least max|at_most min|raw safe`
    .split(/\|\s*/)
    .map((line) => line.split(' '))
    .flatMap(([filter, ...others]) => others.map((other) => [other, filter])),
);

const words: Record<string, string> = {
  True: 'true',
  False: 'false',
  None: 'nil',
  undefined: 'nil',
  loop: 'forloop',
  now: '"now" | date: "%F"',
};

/** What people bring from JavaScript, Jinja, Handlebars and n8n, by the Liquid in which it stands. */
const habits: [RegExp, string][] = [
  [/\$(now|today)\b|new Date|Date\./, 'For the time, write "now" | date: "%F"'],
  [/\$\w|\$\(/, 'Read the caller’s data as input.NAME, and a node’s by its id'],
  [/^\{\{\s*[#/]/, 'Write {{ node.field }}, {% if a %}…{% endif %} or {% for item in list %}…{% endfor %}'],
  [/^\{\{\{/, 'Write two braces, and | raw to turn encoding off'],
  [/^\{%-?\s*set\b/, 'Write assign, as in {% assign a = 1 %}'],
  [/^\{%-?\s*(elif|else ?if)\b/, 'Write elsif'],
  [/=>/, 'Use a filter, as in list | map: "name" or list | where_exp: "item", "item.price > 5"'],
  [/\?\.|\?\?/, 'For what may be missing, write (a.b | default: "none")'],
  [/\?.*:|^\{\{.*\sif\s/, 'Write {% if a %}b{% else %}c{% endif %}'],
  [/\b\d+e\+\d/i, 'Write the exponent without its plus, as in 1e21'],
  [/&&/, 'Write "and"'],
  [/\|\|/, 'Write "or" in a condition, and (a | default: b) for a fallback'],
  [/[=!]==|<>|^(?!.*assign).*[^=!<>]=[^=]/, 'Write == or !='],
  [/![^=]/, 'Write "not"'],
  [/\sis\s/, 'Write (a == nil) or (a != nil)'],
  [/^(?!.*\bfor\b).*\sin\s|\.(includes|indexOf|startsWith)\(/, 'Write (list contains item)'],
  [/\|\s*\w+\(/, 'A filter’s arguments follow a colon, as in round: 2'],
  [/[\w")\]]\s*[+~]/, 'Write (a | plus: b) to add, and (a | append: b) to join texts'],
  [/[\w)\]]\s*\*/, 'Write (a | times: b)'],
  [/[\w)\]]\s*\//, 'Write (a | divided_by: b)'],
  [/[\w)\]]\s*%(?!\})/, 'Write (a | modulo: b)'],
  [/[\w)\]]\s+-(?![%}]\})/, 'Write (a | minus: b)'],
  [/\|[^()]*([<>]|[=!]=|\s(contains|and|or)\s)/, 'Put a filter that is compared in parentheses, as in (a | size) > 0'],
];

/** What to write in place of a name that Liquid does not have. */
export function hintForName(name: string): string | undefined {
  if (Object.hasOwn(words, name)) return `Write ${words[name]}`;
  if (/^(length|len|count)$/.test(name)) return 'To count, use size';
  return /[a-z]-\d+$/i.test(name) ? 'To subtract, write (a | minus: 1)' : undefined;
}

/** What to write in place of a `{{ }}` or a tag that does not parse. `isFilter` says which names are filters. */
export function hintForSyntax(source: string, isFilter: (name: string) => boolean): string | undefined {
  const code = source
    .slice(0, 500)
    .replace(/(_exp:\s*(["'])\w+\2,\s*)(["'])(.*?)\3/g, '$1($4)')
    .replace(/"[^"]*"|'[^']*'/g, '""');
  for (const [, piped, called] of code.includes('=>') ? [] : code.matchAll(/\|\s*(\w+)|(\w+)\(/g)) {
    const name = piped ?? called ?? '';
    const filter = isFilter(name) ? called : filterFor.get(name.toLowerCase());
    if (filter) return `Use the filter ${filter}, as in (a | ${filter})`;
  }
  return habits.find(([pattern]) => pattern.test(code))?.[1];
}
