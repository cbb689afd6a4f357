import { type BuiltInArguments, type JsonObject, mapStrings, marker } from '@bridle/flow';
import { prepareRequest, shownRequest, writeRequest } from '../../http/prepare-request.ts';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

const encodedMarker = /%5Bredacted%3A([\w.-]*)%5D/g;

export const httpRequest: BuiltIn<'http_request'> = withNeeds(['network', 'files'], async (values, context) => {
  function requestFrom(masked: JsonObject): JsonObject | undefined {
    try {
      const request = writeRequest(masked as BuiltInArguments<'http_request'>, context.idempotencyKey);
      return mapStrings(shownRequest(request), (text) =>
        text.replace(encodedMarker, (_, name) => marker(name)),
      ) as JsonObject;
    } catch {
      // A marker is no host, and no JSON number. The arguments then speak for themselves.
      return undefined;
    }
  }
  return Object.assign(await prepareRequest(values, context, { exact: false }), { requestFrom });
});
