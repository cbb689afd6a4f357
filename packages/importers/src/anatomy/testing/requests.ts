import { fillRequest, importedText, writeValue } from '@bridle/flow';

export function pasted(request) {
  return {
    method: request.body === undefined ? 'GET' : 'POST',
    url: 'https://api.example.com/v1/things',
    headers: [],
    followRedirects: false,
    variables: [],
    notes: [],
    ...request,
  };
}

/** Fills a tool as it was imported, but for `changes`, by parameter id. A change to undefined leaves the value out. */
export function refill({ tool, secrets }, changes = {}) {
  return fillRequest(tool, {
    base64: (text) => Buffer.from(text).toString('base64'),
    slot(slot, parameter) {
      const { id } = parameter;
      if (id in changes) return changes[id] === undefined ? undefined : writeValue(slot, changes[id]);
      return id in secrets ? writeValue(slot, secrets[id]) : importedText(slot, parameter);
    },
  });
}

/** The request that a paste stands for, in the form of a filled one. */
export function asSent({ method, url, headers, basic, body, multipart }) {
  const value = basic && `Basic ${Buffer.from(`${basic.user}:${basic.password}`).toString('base64')}`;
  return { method, url, headers: basic ? [...headers, { name: 'Authorization', value }] : headers, body, multipart };
}
