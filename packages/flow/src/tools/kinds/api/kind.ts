import { asText } from '../../../json/json.ts';
import { describeReviewChanges } from '../../reviewed/describe-changes.ts';
import { briefUrl, reviewedSpec } from '../../reviewed/reviewed-spec.ts';
import type { ToolKind } from '../tool-kind.ts';
import { type ApiTool, apiTool } from './api-tool.ts';
import { fillRequest, importedText } from './fill-request.ts';
import { asImported, withoutSpelling } from './variants.ts';

/** Such as `GET api.example.com/orders/{order_id}`. */
function requestLine(tool: ApiTool): string {
  const { url } = fillRequest(
    { ...tool, request: { ...tool.request, headers: [], body: undefined, multipart: undefined } },
    {
      slot: (slot, parameter) =>
        parameter.class === 'fixed' ? importedText(slot, parameter) : `{${parameter.argument}}`,
      base64: String,
    },
  );
  return `${tool.request.method} ${briefUrl(url)}`;
}

function outline({ request }: ApiTool): string {
  return JSON.stringify(request, (key, value) => (key === 'spelled' ? undefined : value));
}

function destination({ request, parameters }: ApiTool): URL | null {
  const [first] = request.url;
  if (typeof first === 'string') return URL.parse(first);
  const host = parameters.find(({ id }) => first && 'parameter' in first && first.parameter === id);
  return host?.class === 'fixed' ? URL.parse(asText(host.example)) : null;
}

export const apiKind = {
  schema: apiTool,
  title: 'API',
  icon: 'globe',
  mayBeOffered: true,
  spec: (tool) => ({ ...reviewedSpec(tool), hasHttpStatus: true, summary: () => requestLine(tool) }),
  describeChanges: (before, after, withText) => [
    ...(outline(before) === outline(after) ? [] : ['The request changed']),
    ...describeReviewChanges(before, after, withText),
  ],
  review: {
    draftFields: {},
    destination,
    literalRequest: (tool) => fillRequest(tool, { slot: () => ' ', base64: String }),
    withoutCopies: (tool, ids) => ({ ...tool, request: withoutSpelling(tool.request, ids) }),
    asImported,
  },
} satisfies ToolKind<ApiTool>;
