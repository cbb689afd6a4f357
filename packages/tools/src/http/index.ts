// What importers need to know of requests. It loads none of the gate.
export * from './browser-headers.ts';
export * from './media-type.ts';
export { transportHeaders } from './request-headers.ts';
export { parseTarget } from './target.ts';
