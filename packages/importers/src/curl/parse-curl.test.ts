import { describe, expect, test } from 'vitest';
import { parseCurl } from './parse-curl.ts';

const url = 'https://api.example.com/p';
const raw = String.raw;

describe('a paste gives what the clean command gives', () => {
  const clean = `curl ${url} -H 'X-Key: k 1' --data '{"a":"b c"}'`;
  const lines = [`curl ${url}`, '-H "X-Key: k 1"', raw`--data "{\"a\":\"b c\"}"`];
  const forPowerShell = `curl.exe ${url} -H 'X-Key: k 1'`;
  test.each([
    ...[
      '$ ',
      '> ',
      '% ',
      '# ',
      '❯ ',
      'me@box:~/app$ ',
      '(venv) [me@box app]$ ',
      'me@mac ~ % ',
      '\ufeff',
      '\u200b',
      'sudo ',
      '/usr/bin/',
      raw`PS C:\Users\me> `,
    ].map((start) => start + clean),
    ...[
      ' | jq .',
      ' > out.json',
      ' 2>&1 | tee log',
      ';',
      ' && echo done',
      ' \\',
      ' &',
      '\n  | jq',
      ` | jq -r '.a' | grep "x$"`,
    ].map((end) => clean + end),
    ...[
      ' \\\n ',
      '\\\n',
      ' \\  \r\n',
      '\n  ',
      ' \\ ',
      ' \\',
      ' \\\n\n',
      ' \\\n> ',
      ' \\ # why\n',
      '\u00a0',
      ' \u200b',
      ' ^\r\n ',
      ' ^ \n',
      ' ^\n\n ',
      ' ^ ',
      ' ^\nMore? ',
    ].map((joint) => lines.join(joint)),
    `\`\`\`bash\n${clean}\n\`\`\``,
    `Here's how, with curl:\n\n\`\`\`sh\n${clean}\n\`\`\`\nIt's answered with:\n\`\`\`json\n{}\n\`\`\``,
    `\`${clean}\``,
    `\`\`\`${clean}\`\`\``,
    `#!/bin/sh\n# it's simple\n${clean}`,
    `curl “${url}” –H ‘X-Key: k 1’ —data ‘{“a”:“b c”}’`,
    raw`curl <${url}> –header “X-Key: k 1” –d “{\”a\”:\”b c\”}”`,
    `curl --url=${url} --header='X-Key: k 1' --data='{"a":"b c"}'`,
    raw`C:\Users\me>${lines.join(' ')}`,
    `set KEY=k 1\ncurl ${url} -H "X-Key: %key%" -d "{""a"":""b c""}"`,
    `curl ${url} -H "X-Key: k 1" -d "{""a"":""b c""}"`,
    `curl ${url} ^\n -H 'X-Key: k 1' ^\n -d '{"a":"b c"}'`,
    raw`${forPowerShell} -d '{\"a\":\"b c\"}'`,
    raw`& ${forPowerShell} --% -d "{\"a\":\"b c\"}"`,
    `${forPowerShell} -d "{\`"a\`":\`"b c\`"}"`,
    `${forPowerShell} -d "{\\\`"a\\\`":\\\`"b c\\\`"}"`,
    `${forPowerShell} \`\n>> -d "{""a"":""b c""}" | ConvertFrom-Json`,
    `$env:KEY = "k 1"\n$body = @'\n{"a":"b c"}\n'@\ncurl.exe ${url} -H "X-Key: $($env:KEY)" -d $body`,
    `$x = 'b c'; ${forPowerShell} -d @"\n{"a":"$x"}\n"@`,
  ])('%j', (pasted) => {
    expect({ ...parseCurl(pasted), notes: [] }).toEqual({ ...parseCurl(clean), notes: [] });
  });
});

test('a paste of too many words is refused', () => {
  expect(() => parseCurl(`curl ${url}${' -d a'.repeat(10_000)}`)).toThrow('20,000 words');
});

test.each([
  [`curl "$BASE/a?k=\${KEY}"`, { url: `$BASE/a?k=\${KEY}`, variables: ['$BASE', `\${KEY}`] }],
  ['curl {{baseUrl}}/a/<id>', { url: '{{baseUrl}}/a/<id>', notes: [] }],
  ['curl $HOST:8080/a', { url: '$HOST:8080/a' }],
  [
    'curl https://<your-domain>.example.com -u <user>:<api key>',
    { url: 'https://<your-domain>.example.com/', basic: { user: '<user>', password: '<api key>' } },
  ],
  [`curl "${url}?q=%C3%A9" -H "K: %API_KEY%"`, { url: `${url}?q=%C3%A9`, variables: ['%API_KEY%'] }],
  [`curl.exe ${url} -u "$env:USER:$env:PASS"`, { basic: { user: '$env:USER', password: '$env:PASS' } }],
  [`curl ${url} --data-urlencode "To=$TO $"`, { body: 'To=$TO+%24', variables: ['$TO'] }],
  [`curl ${url} -d '$A %B% ^" \u00a0\u200b\n\`\`\`\nx'`, { body: '$A %B% ^" \u00a0\u200b\n```\nx', variables: [] }],
  [`curl ${url} -d ‘it’s fine’`, { body: 'it’s fine' }],
  [`curl ${url} -d –x`, { body: '–x' }],
  [`curl ${url} -Lm 2.5`, { followRedirects: true, timeout: 2.5 }],
  [`curl ${url} -L --no-location`, { followRedirects: false }],
  [`curl ${url} -k`, { notes: ['-k is left out: certificates are still checked.'] }],
  ['curl --proto-default https api.example.com/p', { url }],
  [`curl ${url} -H 'Host: API.example.com:443' -H 'Connection: close'`, { headers: [] }],
  [
    `curl ${url} -F 'a=x;type=text/csv;filename="a;b.csv"' -F b=<NAME>`,
    {
      multipart: [
        { name: 'a', value: 'x', contentType: 'text/csv', filename: 'a;b.csv' },
        { name: 'b', value: '<NAME>' },
      ],
    },
  ],
])('%j is read as meant', (pasted, expected) => {
  expect(parseCurl(pasted)).toMatchObject(expected);
});

test.each([
  ...[
    ['-x http://hush@proxy', '-x (--proxy)'],
    ['-sEhush.pem', '-E (--cert)'],
    ['--resolve hush', '--resolve'],
    ['--digest -u a:hush', '--digest'],
    ['--aws-sigv4 hush', '--aws-sigv4'],
    ['-T hush -d a=1', '-T (--upload-file)'],
    ['-T "{hush,b}"', 'several files'],
    ['-F a=@hush,b', 'several files'],
    ['--data-binary @hush -d a=1', '@file'],
    ['--token=hush', '--token is not an option'],
    ['--userhush:1', 'not an option'],
    ['--no-data hush', 'not an option'],
    ['--dat hush', 'not an option'],
    ['-H', '-H has no value'],
    ['-H hush', 'not a header'],
    ["-H 'A: hush\nB: c'", 'line break'],
    ["-H 'Host: hush'", 'Host header'],
    ['-H @hush', '@file'],
    ['-F "a=<hush"', '@file'],
    ['-d @- < hush', '@file'],
    ['-b hush', 'reads a file'],
    ['-u hush', 'no password'],
    ["-F 'a=b;hush'", 'semicolon'],
    ['-F a=hush -d b', '-F'],
    ['-I -d hush', '-I'],
    ["-G -d 'a=b hush'", '--data-urlencode'],
    ['-m hush', '--max-time'],
    ['-d `hush`', 'command substitution'],
    ['-d "hush$$"', 'single quotes'],
    ['-d {"a":1,"b":"hush"}', 'glob'],
    [raw`-d $'hush\xff'`, 'binary'],
    ['-d @- <<EOF\nhush', 'closing line'],
    ['-d a=1&b=hush', 'unquoted &'],
    ['-d a>hush', 'redirects'],
    ['-d "hush', 'unbalanced quote'],
    ['^\n -d "hush', 'unbalanced quote'],
    ['`\n -d (Get-Content hush)', 'command substitution'],
    ['`\n -H "A: $($reply.hush)"', 'command substitution'],
    ['`\n -H @{a="hush"}', 'command substitution'],
    ['https://hush.example', 'several URLs'],
    ['\ncurl hush', 'several commands'],
    ['&& rm hush', 'several commands'],
    ['| xargs curl hush', 'several commands'],
    ['--next hush', '--next'],
    ['-b a=1; b=hush', 'several commands'],
  ].map(([rest, cause]) => [`curl ${url} ${rest}`, cause]),
  [`curl '${url}/{a,hush}'`, 'glob'],
  [`curl '${url}/hush[1-3]'`, 'glob'],
  [`curl --path-as-is ${url}/../hush`, '--path-as-is'],
  ['curl ftp://hush.example', 'not HTTP'],
  [`gzip -c hush | curl ${url} -d @-`, 'pipes into curl'],
  [`A=hush\n${'A=$A$A\n'.repeat(60)}curl ${url}`, '16 MB'],
  [`fetch("${url}", {headers: {"user-agent": "curl hush"}})`, 'fetch'],
  [`$session = New-Object X\nInvoke-WebRequest -Uri "${url}"`, 'Invoke-WebRequest'],
  [`curl -Uri ${url} -Method Post`, 'Invoke-WebRequest'],
  [`http POST ${url} a=hush`, 'HTTPie'],
  [`wget ${url}`, 'wget'],
  [' ', 'nothing to import'],
  [`https_proxy=hush curl ${url}`, 'proxy'],
])('%j is refused for %s, and no value is quoted', (pasted, cause) => {
  expect(() => parseCurl(pasted)).toThrow(cause);
  expect(() => parseCurl(pasted)).toThrow(
    expect.objectContaining({ code: 'invalid_curl', message: expect.not.stringContaining('hush') }),
  );
});
