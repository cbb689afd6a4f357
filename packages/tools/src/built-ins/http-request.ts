import { type BuiltInArguments, type JsonObject, mapStrings, marker } from '@bridle/flow';
import { prepareRequest } from '../http/prepare-request.ts';
import type { BuiltIn } from './built-in.ts';

const encodedMarker = /%5Bredacted%3A([\w.-]*)%5D/g;

export const httpRequest: BuiltIn<'http_request'> = (values, context) => {
  function requestFrom(masked: JsonObject): JsonObject | undefined {
    try {
      const unchecked = { ...context, checkUrl() {} };
      const { request } = prepareRequest(masked as BuiltInArguments<'http_request'>, unchecked, { exact: true });
      return mapStrings(request ?? {}, (text) => text.replace(encodedMarker, (_, name) => marker(name))) as JsonObject;
    } catch {
      // A marker is no host, and no JSON number. The arguments then speak for themselves.
      return undefined;
    }
  }
  return Object.assign(prepareRequest(values, context, { exact: false }), { requestFrom });
};
