import { hash } from 'node:crypto';
import { zipSync } from 'fflate';

/** A wheel as a build would write it. Unless `files` says otherwise, it has one module, with its `VERSION`. */
export function wheelOf(
  name,
  version,
  { requires = [], extras = [], tag = 'py3-none-any', python, files, ...listed } = {},
) {
  const stem = `${name.replaceAll('-', '_')}-${version}`;
  const metadata = [
    'Metadata-Version: 2.1',
    `Name: ${name}`,
    `Version: ${version}`,
    `Summary: All about ${name}`,
    ...(python ? [`Requires-Python: ${python}`] : []),
    ...requires.map((line) => `Requires-Dist: ${line}`),
    ...extras.map((extra) => `Provides-Extra: ${extra}`),
  ];
  const all = {
    ...(files ?? { [`${name.replaceAll('-', '_').toLowerCase()}/__init__.py`]: `VERSION = "${version}"\n` }),
    [`${stem}.dist-info/METADATA`]: `${metadata.join('\n')}\n`,
    [`${stem}.dist-info/WHEEL`]: `Wheel-Version: 1.0\nTag: ${tag}\n`,
  };
  const entries = Object.entries(all).map(([path, content]) => [path, Buffer.from(content)]);
  const bytes = Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-01-01' }));
  return { name, filename: `${stem}-${tag}.whl`, bytes, sha256: hash('sha256', bytes), python, ...listed };
}

export const uploadWheel = (user, { bytes }, query = '') =>
  user.request('POST', `/api/python-wheels${query}`, bytes, { 'content-type': 'application/zip' });

/** Answers as a package index with these files does. Pages of files with `inHtml` are in the older form. */
export function indexOf(files) {
  return (request, response) => {
    const [, kind, name] = request.url.split('/');
    const file = kind === 'files' && files.find(({ filename }) => filename === name);
    if (file) return response.end(file.bytes);
    const own = files.filter((each) => each.name.toLowerCase().replaceAll('_', '-') === name);
    if (own.length === 0) return response.writeHead(404).end();
    if (own[0].inHtml) {
      const links = own.map(
        ({ filename, sha256, python = '', yanked }) =>
          `<a href="../../files/${filename}#sha256=${sha256}" data-requires-python="${python.replace('>', '&gt;')}"${yanked ? ' data-yanked' : ''}>${filename}</a>`,
      );
      return response.writeHead(200, { 'content-type': 'text/html' }).end(`<!DOCTYPE html>${links.join('<br>')}`);
    }
    const listed = own.map(({ filename, sha256, python, yanked, url = `/files/${filename}` }) => ({
      filename,
      url,
      hashes: { sha256 },
      'requires-python': python,
      yanked,
    }));
    response.writeHead(200, { 'content-type': 'application/vnd.pypi.simple.v1+json' });
    return response.end(JSON.stringify({ files: listed }));
  };
}
