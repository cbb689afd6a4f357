import type { TestResult } from '@bridle/api';
import { testBundles } from '@bridle/server/test-file';
import { CommandError, exitCodes, exitWith, failureOfOne } from '../failure.ts';
import { printJson, printLines, tell } from '../output.ts';
import { readBundle } from '../read-file.ts';
import { withProgress } from '../with-progress.ts';
import { filesAt } from './files-at.ts';

type FileResult = Pick<TestResult, 'name' | 'passed' | 'differences'> & { file: string };

function linesOf(results: readonly FileResult[], untested: string): string[] {
  const failed = results.filter(({ passed }) => !passed).length;
  return [
    ...results.flatMap(({ file, name, passed, differences }) => [
      `${passed ? 'ok    ' : 'FAILED'} ${file}: ${name}`,
      ...differences.map((difference) => `       ${difference}`),
    ]),
    `${results.length - failed} passed, ${failed} failed${untested}`,
  ];
}

/** `bridle test`. A file with no cases is passed over if it was only found in a folder. */
export async function testFlows(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const files = await filesAt(paths);
  const results: FileResult[] = [];
  const errors: { file: string; code: string; detail: string }[] = [];
  await withProgress((progress) =>
    testBundles(async (test) => {
      for (const [index, file] of files.entries()) {
        progress.show(`Testing ${file}, ${index + 1} of ${files.length}`);
        try {
          const bundle = await readBundle(file, 'The file');
          if (!bundle.tests?.length && !paths.includes(file)) continue;
          if (!bundle.tests?.length)
            throw new CommandError('no_tests', 'It has no test cases. Export it with --tests.');
          for (const { name, passed, differences } of await test(bundle))
            results.push({ file, name, passed, differences });
        } catch (error) {
          progress.hide();
          const { code, detail } = failureOfOne(error);
          errors.push({ file, code, detail });
          tell(`${file}: ${detail}`);
          exitWith(exitCodes.unusable);
        }
      }
    }),
  );
  if (results.length + errors.length === 0)
    throw new CommandError('no_tests', 'No file has test cases. Export them with --tests.');
  if (json) printJson({ results, errors });
  else printLines(linesOf(results, errors.length > 0 ? `, ${errors.length} of ${files.length} files not tested` : ''));
  if (results.some(({ passed }) => !passed)) exitWith(exitCodes.failed);
}
