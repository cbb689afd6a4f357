/** The only decoders that are used, by the media type that a file's first bytes show. */
export const imageFormats = {
  'image/png': 'PNG',
  'image/apng': 'PNG',
  'image/jpeg': 'JPEG',
  'image/webp': 'WEBP',
  'image/gif': 'GIF',
  'image/bmp': 'BMP',
  'image/tiff': 'TIFF',
  'image/heic': 'HEIC',
  'image/heif': 'HEIF',
  'image/avif': 'AVIF',
} as const;

export type ImageFormat = (typeof imageFormats)[keyof typeof imageFormats];
