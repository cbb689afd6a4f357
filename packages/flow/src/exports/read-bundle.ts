import { visit } from 'jsonc-parser';
import { type FlowBundle, flowBundle } from '../bundle.ts';
import { BridleError } from '../error.ts';
import type { Json } from '../json/json.ts';
import { parseForeignJson } from '../json/parse-json.ts';
import { formatPath } from '../json/paths.ts';
import { describeIssue } from '../validate/problem.ts';

/** Parses a file that people edit and merge. Of a key that stands twice, JSON would keep the last and say nothing. */
export function parseEditedJson(text: string, subject: string): Json {
  const value = parseForeignJson(text, subject);
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line, _column, pathOf) {
      const keys = open.at(-1) as Set<string>;
      if (keys.has(key)) {
        const detail = `${subject} has ${formatPath([...pathOf(), key])} twice, again at line ${line + 1}. Keep one of them.`;
        throw new BridleError('invalid_json', detail);
      }
      keys.add(key);
    },
  });
  return value;
}

/** Reads a flow file or an export. An error names the place in it and the cause, after `subject`. */
export function parseBundle(text: string, subject: string): FlowBundle {
  const parsed = flowBundle.safeParse(parseEditedJson(text, subject), { reportInput: true });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues
    .slice(0, 3)
    .map((issue) => (issue.path.length > 0 ? `${formatPath(issue.path)}: ` : '') + describeIssue(issue));
  throw new BridleError('invalid_flow', `${subject} is not a flow file. ${causes.join(' ')}`);
}
