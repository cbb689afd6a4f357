import { readFile } from 'node:fs/promises';
import { finalFailure, limits } from '@bridle/flow';
import {
  AlphaAction,
  ColorSpace,
  FilterType,
  type IMagickImage,
  ImageMagick,
  initializeImageMagick,
  MagickColors,
  MagickFormat,
  MagickGeometry,
  MagickImageCollection,
  MagickReadSettings,
  Orientation,
  ResourceLimits,
} from '@imagemagick/magick-wasm';
import { unsupported } from '../failures.ts';
import type { ImageFormat } from './image-formats.ts';

/** Claude takes no more in a request with many images, and every provider scales a larger one down itself. */
const LONGEST_SIDE = 2000;
/** Claude's limit is 5 MiB of base64. */
const MOST_BYTES = 3.5 * 2 ** 20;
const takenEverywhere: readonly ImageFormat[] = ['PNG', 'JPEG', 'WEBP'];

const ready = readFile(new URL(import.meta.resolve('@imagemagick/magick-wasm/magick.wasm'))).then(async (wasm) => {
  await initializeImageMagick(wasm);
  ResourceLimits.memory = BigInt(limits.imagePixels * 16);
  ResourceLimits.disk = 0n;
});

/** Reads only the header, and throws for an image that is not to be decoded. */
function inspect(bytes: Uint8Array, format: ImageFormat): { width: number; height: number; isFit: boolean } {
  const frames = MagickImageCollection.create();
  using _ = { [Symbol.dispose]: () => frames.dispose() };
  frames.ping(bytes, new MagickReadSettings({ format, frameCount: 2 }));
  const { width, height, orientation, colorSpace } = frames[0] as IMagickImage;
  if (format === 'TIFF' && frames.length > 1) throw unsupported('The TIFF has several pages. Save it as a PDF.');
  // A JPEG is decoded at down to an eighth of its width and height.
  if ((width * height) / (format === 'JPEG' ? 8 : 1) > limits.imagePixels)
    throw finalFailure(
      'too_large',
      `The image has ${width} by ${height} pixels, which is past the limit (imagePixels).`,
    );
  const isUpright = orientation === Orientation.Undefined || orientation === Orientation.TopLeft;
  const isSmall = Math.max(width, height) <= LONGEST_SIDE && bytes.length <= MOST_BYTES;
  const isPlain = takenEverywhere.includes(format) && frames.length === 1 && colorSpace !== ColorSpace.CMYK;
  return { width, height, isFit: isPlain && isUpright && isSmall };
}

/** An image as an upright JPEG that every provider takes, or no bytes if it is fit as it is. */
export async function fitImage(bytes: Uint8Array, format: ImageFormat): Promise<Uint8Array<ArrayBuffer>> {
  await ready;
  const { width, height, isFit } = inspect(bytes, format);
  if (isFit) return new Uint8Array();
  const settings = new MagickReadSettings({ format, frameCount: 1 });
  const scale = LONGEST_SIDE / Math.max(width, height);
  if (scale < 1)
    settings.setDefine(MagickFormat.Jpeg, 'size', `${Math.ceil(width * scale)}x${Math.ceil(height * scale)}`);
  return ImageMagick.read(bytes, settings, (image) => {
    image.resize(new MagickGeometry(`${LONGEST_SIDE}x${LONGEST_SIDE}>`), FilterType.Triangle);
    image.autoOrient();
    image.colorSpace = ColorSpace.sRGB;
    image.backgroundColor = MagickColors.White;
    image.alpha(AlphaAction.Remove);
    image.strip();
    image.quality = 80;
    return image.write(MagickFormat.Jpeg, (written) => new Uint8Array(written));
  });
}
