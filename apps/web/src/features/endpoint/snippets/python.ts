import { exampleFile } from '../../../file-schemas.ts';
import { type Call, type CallMode, headersOf, KEY_VARIABLE } from './call.ts';
import { aroundFiles, hasFiles, uploadUrl } from './files.ts';

const endings: Record<CallMode, string> = {
  waiting: `if response.headers.get_content_type() == "application/json":
    print(json.load(response))
else:
    sys.stdout.buffer.write(response.read())`,
  async: `location = urljoin(url, response.headers["Location"])
run = json.load(response)
while run["status"] in ("running", "waiting"):
    time.sleep(1)
    run = json.load(send(Request(location, headers={"Authorization": authorization})))
if run["status"] != "succeeded":
    sys.exit(run["error"]["detail"] if run.get("error") else "The run was " + run["status"])
print(run["output"])`,
  streamed: `for line in response:
    if line.startswith(b"data:"):
        print(json.loads(line[5:]))`,
};

const constants: Record<string, string> = { true: 'True', false: 'False', null: 'None' };

const uploadFunction = (url: string): string => `
def upload(path):
    with open(path, "rb") as file:
        address = ${JSON.stringify(uploadUrl(url))} + quote(path)
        return json.load(send(Request(address, file.read(), {"Authorization": authorization})))
`;

/** The call as a Python script that needs only the standard library. */
export function pythonSnippet(call: Call): string {
  const uploads = hasFiles(call.input);
  const imports = [
    'import json',
    !call.key && 'import os',
    'import sys',
    call.mode === 'async' && 'import time',
    'from urllib.error import HTTPError',
    uploads && 'from urllib.parse import quote',
    call.mode === 'async' && 'from urllib.parse import urljoin',
    'from urllib.request import Request, urlopen',
  ];
  const authorization = call.key ? JSON.stringify(`Bearer ${call.key}`) : `"Bearer " + os.environ["${KEY_VARIABLE}"]`;
  const headers = headersOf(call).map(([name, value]) => `    "${name}": ${JSON.stringify(value)},`);
  // JSON is a Python literal but for three words. Strings are matched too, so that they are stepped over.
  const body = aroundFiles(call.input, 4)
    .join(`upload("${exampleFile.name}")`)
    .replace(/"(?:[^"\\]|\\.)*"|true|false|null/g, (token) => constants[token] ?? token);
  return `${imports.filter(Boolean).join('\n')}

url = ${JSON.stringify(call.url)}
authorization = ${authorization}
headers = {
    "Authorization": authorization,
${headers.join('\n')}
}

def send(request):
    try:
        return urlopen(request)
    except HTTPError as error:
        sys.exit(f"{error.code} {error.read().decode()}")
${uploads ? uploadFunction(call.url) : ''}
body = ${body}
response = send(Request(url, json.dumps(body).encode(), headers))
${endings[call.mode]}`;
}
