export { anatomy } from './anatomy/anatomy.ts';
export { publishChecks } from './anatomy/publish-checks.ts';
export { parseCurl } from './curl/parse-curl.ts';
export { CustomerScrubber } from './customer-scrubber.ts';
export { editDraft } from './edit-draft.ts';
export { importRemoteTool } from './mcp/import-remote-tool.ts';
export { keepDecisions } from './mcp/keep-decisions.ts';
export { fetchDocument } from './openapi/fetch-document.ts';
export { importOperation, listOperations } from './openapi/index.ts';
