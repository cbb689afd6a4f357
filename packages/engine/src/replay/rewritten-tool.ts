import type { CustomTool, TestCase, ToolSpec } from '@bridle/flow';
import { toolRequest } from './requests.ts';

/** A test case whose recorded calls of a tool are answers for what an erasure has made of that tool. */
export function withToolRewritten(testCase: TestCase, before: CustomTool, after: CustomTool): TestCase {
  const [was, is] = [before, after].map((definition) => ({ custom: { definition } })) as [ToolSpec, ToolSpec];
  const calls = testCase.expect.calls ?? [];
  const requests = new Map(calls.map((call) => [toolRequest(was, call.arguments), toolRequest(is, call.arguments)]));
  const { recording } = testCase;
  if (!recording.answers.some(({ request }) => requests.has(request))) return testCase;
  const answers = recording.answers.map((each) => ({ ...each, request: requests.get(each.request) ?? each.request }));
  return { ...testCase, recording: { ...recording, answers } };
}
