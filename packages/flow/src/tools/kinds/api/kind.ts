import { asText } from '../../../json/json.ts';
import type { ApiParameter } from '../../reviewed/api-parameter.ts';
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

/** The parameter that a tool's URL begins with, if that is fixed. */
function fixedHost({ request, parameters }: ApiTool): ApiParameter | undefined {
  const [first] = request.url;
  const id = typeof first === 'object' && 'parameter' in first && first.parameter;
  return parameters.find((parameter) => parameter.id === id && parameter.class === 'fixed');
}

function destination(tool: ApiTool): URL | null {
  const [first] = tool.request.url;
  return URL.parse(typeof first === 'string' ? first : asText(fixedHost(tool)?.example));
}

function withHost(tool: ApiTool, example: string): ApiTool {
  const host = fixedHost(tool) as ApiParameter;
  const parameters = tool.parameters.map((parameter) => (parameter === host ? { ...host, example } : parameter));
  return { ...tool, parameters, request: withoutSpelling(tool.request, new Set([host.id])) };
}

export const apiKind = {
  schema: apiTool,
  title: 'API',
  icon: 'globe',
  mayBeOffered: true,
  address: { read: (tool) => asText(fixedHost(tool)?.example), write: withHost },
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
