const binary = /^(?:image|audio|video|font)\/|octet-stream|pdf|zip|x-tar|msword|officedocument|opendocument|ms-excel/i;

/** Whether a media type is one that only a file can have. */
export function isBinaryType(type: string): boolean {
  return binary.test(type);
}
