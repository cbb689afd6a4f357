import {
  type ApiParameter,
  addressOf,
  asText,
  type BridleError,
  filesIn,
  hidesFields,
  isServerToken,
  type Json,
  type JsonObject,
  type McpTool,
  marker,
  protectedReference,
  readPath,
  refusal,
  toBridleError,
} from '@bridle/flow';
import { badReply, invalidArguments } from '../../failures.ts';
import { TEXT_WITHHELD } from '../../gate/shaped-reply.ts';
import { shorten } from '../../gate/shorten.ts';
import { requestHeaders } from '../../http/request-headers.ts';
import { type ToolBehaviour, type ToolContext, withNeeds } from '../../tool-behaviour.ts';
import { inSchemaType } from '../api/api-request.ts';
import { checkEncrypted, tokenHeaders } from './endpoint.ts';
import { resultValue } from './result-value.ts';

/** A marker stands for a protected value that is not `readable`. */
function parameterValue(parameter: ApiParameter, values: JsonObject, readable: JsonObject): Json | undefined {
  const reference = protectedReference(parameter);
  const value = reference && readPath(readable, reference);
  if (reference) return value === undefined ? marker(reference.join('.')) : inSchemaType(value, parameter);
  if (parameter.class === 'ai') return readPath(values, [parameter.argument]);
  if (parameter.example !== undefined || !parameter.required) return parameter.example;
  throw refusal('unfilled_parameter', `The tool has no value for ${parameter.name}. Supply one in its review.`);
}

function remoteArguments({ parameters }: McpTool, values: JsonObject, readable: JsonObject): JsonObject {
  const entries = parameters
    .filter((parameter) => !isServerToken(parameter))
    .map((parameter) => [parameter.name, parameterValue(parameter, values, readable)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** No shape can pick fields out of prose, so under one that hides some an error's text goes to the record alone. */
function withheld(error: BridleError, text: string, context: ToolContext<'network'>): BridleError {
  context.noteReply(200, text);
  return error.with({}, `The tool reported an error. ${TEXT_WITHHELD}`);
}

/** A result that says `isError`. Its data is the error's body, and so is shaped. */
function reportedFailure(value: Json, redact: (text: string) => string): BridleError {
  return typeof value === 'string'
    ? badReply('tool_error', `The tool reported an error: ${shorten(redact(value))}`)
    : badReply('tool_error', 'The tool reported an error.').with({ data: { body: value } });
}

/** Calls an MCP server's tool, by the definition that was reviewed. */
export function mcpBehaviour(tool: McpTool): ToolBehaviour<JsonObject> {
  return withNeeds(['mcp', 'network', 'vault', 'files'], (given, context) => {
    const { effect, readable, redact } = context;
    const address = addressOf(tool);
    const url = new URL(tool.url);
    context.checkUrl(url);
    if (tool.parameters.some((parameter) => parameter.class === 'secret')) checkEncrypted(url);
    const token = asText(readPath(readable, ['secrets', address.secret ?? '']));
    const endpoint = { url, headers: requestHeaders(tokenHeaders(address, token)) };
    const values = remoteArguments(tool, given, readable);
    const [file] = filesIn(values);
    if (file) {
      const remedy = 'Write "| base64" for its bytes, or ".name" for its name.';
      throw invalidArguments(`An MCP tool’s arguments are JSON, and cannot hold the file "${file.name}". ${remedy}`);
    }
    const hidesText = hidesFields(tool.shape);

    async function send(): Promise<Json> {
      const result = await context.callRemote(tool, { endpoint, values, effect }).catch((thrown) => {
        const error = toBridleError(thrown);
        if (hidesText && error.code === 'mcp_error' && error.delivery === 'answered')
          throw withheld(error, error.message, context);
        throw error.with({}, shorten(redact(error.message)));
      });
      const value = await resultValue(result, context.saveFile);
      if (result.isError) {
        const failure = reportedFailure(value, redact);
        throw hidesText && typeof value === 'string' ? withheld(failure, value, context) : failure;
      }
      context.noteReply(200, value);
      return value;
    }
    const request = {
      method: 'tools/call',
      url: tool.url,
      headers: tokenHeaders(address, marker(`secrets.${address.secret}`)),
      body: JSON.stringify(
        { name: tool.remote.name, arguments: remoteArguments(tool, given, { customer: context.visible }) },
        null,
        2,
      ),
    };
    return Object.assign(send, { request });
  });
}
