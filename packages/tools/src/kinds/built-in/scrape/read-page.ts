import { type Page, readDocument } from '@bridle/documents';
import type { EgressReply } from '@bridle/egress';
import { toBridleError } from '@bridle/flow';
import type { TaskOptions } from '@bridle/threads';
import { badReply } from '../../../failures.ts';
import { declaredEncoding, isJsonType, mediaTypeOf } from '../../../http/media-type.ts';
import { extractOffThread } from './off-thread.ts';

/** The headers with which to ask for a page. */
export const pageRequestHeaders = {
  accept: 'text/html, application/xhtml+xml, text/markdown;q=0.9, text/*;q=0.8, */*;q=0.5',
  'accept-encoding': 'gzip, br',
};

async function pageOfPdf(bytes: Uint8Array, task: TaskOptions): Promise<Page> {
  const { text } = await readDocument({ bytes, type: 'application/pdf' }, { as: 'text' }, task).catch((error) => {
    throw toBridleError(error).with({ delivery: 'answered' });
  });
  return { title: '', markdown: text as string };
}

/** Turns a reply into Markdown. Text that is not HTML stays as it is. */
export async function pageOf(reply: EgressReply, selector: string | undefined, task: TaskOptions): Promise<Page> {
  const { url, body } = reply;
  const contentType = reply.headers['content-type'] || 'text/html';
  const mediaType = mediaTypeOf(contentType);
  // Servers often send a PDF as bytes of no type.
  const isPdf = mediaType === 'application/pdf' || String.fromCharCode(...body.subarray(0, 5)) === '%PDF-';
  if (isPdf) {
    if (selector) throw badReply('unsupported_type', `A selector needs HTML, but ${url.origin} sent a PDF.`);
    return pageOfPdf(body, task);
  }
  const isHtml = mediaType === 'text/html' || mediaType === 'application/xhtml+xml';
  if (!isHtml && !isJsonType(mediaType) && !/^text\/|[/+](xml|yaml|x-ndjson)$/.test(mediaType)) {
    throw badReply(
      'unsupported_type',
      `${url.origin} sent ${mediaType}. Only HTML, PDF, text, JSON and XML can be read.`,
    );
  }
  if (!isHtml && selector) {
    throw badReply('unsupported_type', `A selector needs HTML, but ${url.origin} sent ${mediaType}.`);
  }

  const text = new TextDecoder(declaredEncoding(body, contentType)).decode(body);
  if (!isHtml) return { title: '', markdown: text };
  const page = await extractOffThread({ html: text, url: url.href, selector }, task);
  if (!page) throw badReply('no_match', `Nothing on the page matches the selector ${JSON.stringify(selector)}.`);
  return page;
}
