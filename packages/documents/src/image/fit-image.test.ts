import {
  ColorSpace,
  ImageMagick,
  MagickColors,
  MagickImage,
  MagickImageCollection,
  Orientation,
} from '@imagemagick/magick-wasm';
import { expect, test } from 'vitest';
import { fitImage } from './fit-image.ts';

// The first call loads the library, which these tests draw with too.
await fitImage(new Uint8Array(), 'PNG').catch(() => undefined);
const written = (image, format) => image.write(format, (bytes) => new Uint8Array(bytes));
const drawn = (width, height, color = MagickColors.Red) => MagickImage.create(color, width, height);
const factsOf = (bytes) =>
  ImageMagick.read(bytes, (image) => ({
    size: [image.format, image.width, image.height],
    corner: image.getPixels((pixels) => [...pixels.getPixel(0, 0)]),
  }));

test('a small upright image is left as it is', async () => {
  for (const format of ['PNG', 'JPEG', 'WEBP'])
    expect(await fitImage(written(drawn(40, 30), format), format)).toHaveLength(0);
});

test('any other becomes a JPEG: scaled down, turned upright, and on white', async () => {
  const fitted = async (image, format) => factsOf(await fitImage(written(image, format), format));
  expect((await fitted(drawn(4000, 100), 'JPEG')).size).toEqual(['JPEG', 2000, 50]);
  expect((await fitted(Object.assign(drawn(40, 30), { colorSpace: ColorSpace.CMYK }), 'JPEG')).size).toEqual([
    'JPEG',
    40,
    30,
  ]);
  const turned = Object.assign(drawn(40, 30), { orientation: Orientation.RightTop });
  expect((await fitted(turned, 'TIFF')).size).toEqual(['JPEG', 30, 40]);
  expect((await fitted(drawn(9, 9, MagickColors.Transparent), 'GIF')).corner[0]).toBe(255);
});

test('pages and too many pixels are refused before they are decoded', async () => {
  const pages = MagickImageCollection.create();
  pages.push(drawn(9, 9), drawn(9, 9));
  await expect(fitImage(written(pages, 'TIFF'), 'TIFF')).rejects.toThrow('Save it as a PDF');
  const claiming = Buffer.from(written(drawn(9, 9), 'JPEG'));
  claiming.writeUInt32BE(0xea60ea60, claiming.indexOf(Buffer.from([0xff, 0xc0])) + 5);
  await expect(fitImage(claiming, 'JPEG')).rejects.toThrow('60000 by 60000');
});
