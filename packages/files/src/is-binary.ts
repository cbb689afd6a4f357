/** Formats that are files even where their bytes would pass for text, as some PDFs' do. */
const binaryTypes =
  /^(image(?!\/svg)|audio|video|font)\/(?!.*mpegurl)|^application\/(x-)?(pdf|g?zip|tar|msword|vnd\.(ms-(excel|powerpoint)|openxmlformats|oasis))/;

const SEARCHED_BYTES = 4096;

export function isBinaryType(contentType: string = ''): boolean {
  return binaryTypes.test(contentType.trim().toLowerCase());
}

/** Whether a body that begins with these bytes is a file, and no text. */
export function isBinary(head: Uint8Array, contentType: string = ''): boolean {
  const start = Buffer.from(head.buffer, head.byteOffset, Math.min(head.length, SEARCHED_BYTES));
  if (start.length === 0) return false;
  if (isBinaryType(contentType) || start.toString('latin1', 0, 5) === '%PDF-') return true;
  const isUtf16 =
    /charset\s*=\s*"?(utf-?16|ucs-?2)/i.test(contentType) || /^(fffe|feff)/.test(start.toString('hex', 0, 2));
  return !isUtf16 && start.includes(0);
}
