import { hash } from 'node:crypto';

export interface MultipartField {
  name: string;
  value: string;
  filename?: string;
  contentType?: string;
}

function quote(text: string): string {
  return `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
}

/**
 * Not `FormData`, which cannot type a field that is no file, and picks a random boundary: a call is encoded once to be
 * approved and again to be sent, and both must give the same bytes. No value can hold the digest of itself.
 */
export function multipart(fields: readonly MultipartField[]): { content: string; contentType: string } {
  const boundary = hash('sha256', JSON.stringify(fields));
  const parts = fields.map(({ name, value, filename, contentType }) => {
    const disposition = `form-data; name=${quote(name)}${filename === undefined ? '' : `; filename=${quote(filename)}`}`;
    const type = contentType ? `Content-Type: ${contentType}\r\n` : '';
    return `--${boundary}\r\nContent-Disposition: ${disposition}\r\n${type}\r\n${value}\r\n`;
  });
  return { content: `${parts.join('')}--${boundary}--\r\n`, contentType: `multipart/form-data; boundary=${boundary}` };
}
