import { asText, isJsonObject, type Step } from '@bridle/flow';
import { checkCode } from '@bridle/flow/code';
import { Maximize2, Play } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { Button } from '../../../../ui/button.tsx';
import { Dialog } from '../../../../ui/dialog.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { SourceEditor, type SourceMark } from '../../../../ui/source-editor.tsx';
import { ErrorNotice, Part, ValuePart } from '../../../runs/detail/part.tsx';
import { PrintedParts } from '../../../runs/detail/printed-parts.tsx';
import { useRefusal } from '../../../workspaces/use-workspace.ts';
import { lastStepOf } from '../../test-run/step-groups.ts';
import { useNodeData } from '../data/data-context.tsx';
import { useTry } from '../debug/use-try.tsx';
import { useNode, useSetting } from '../use-setting.ts';
import type { WidgetProps } from '../widgets/plain-controls.tsx';
import { useLanguage } from './use-language.ts';

/** The line at which the last run failed, for as long as it reads as it did then. */
function failingLine(source: string, step: Step | undefined): SourceMark[] {
  const { line, detail = '', traceback = '' } = step?.error ?? {};
  const [, then] = /^.*?: (.*)/.exec(traceback) ?? [];
  const isSame = line && source.split('\n')[line - 1]?.trim().slice(0, 200) === then;
  return isSame ? [{ line, detail }] : [];
}

function LastResult({ step }: { step: Step | undefined }): ReactNode {
  return (
    <>
      {step?.error && (
        <Part title="Failed" hint="in the last test run">
          <ErrorNotice error={step.error} />
        </Part>
      )}
      <PrintedParts printed={step?.printed} />
      {step?.value !== undefined && <ValuePart title="Returned" hint="in the last test run" value={step.value} />}
    </>
  );
}

/** A code node's source, with what is wrong in it and what it last printed and returned. */
export default function CodeWidget({ path, schema }: WidgetProps): ReactNode {
  const node = useNode();
  const { run, runId } = useNodeData();
  const [setting, setSource] = useSetting(path);
  const [isExpanded, setExpanded] = useState(false);
  const isReadOnly = useRefusal('edit') !== undefined;
  const attempt = useTry(node, run, runId);
  const language = useLanguage(attempt.start);
  const title = asText(schema.title);
  const source = asText(setting);
  const settled = useDeferredValue(source).replaceAll('\r\n', '\n');
  const given = node.config.with;
  const step = useMemo(() => lastStepOf(run, node.id), [run, node.id]);
  const faults = useMemo(() => checkCode(settled, Object.keys(isJsonObject(given) ? given : {})), [settled, given]);
  const marks = useMemo(() => [...faults, ...failingLine(settled, step)], [faults, settled, step]);

  const runButton = (
    <Button size="sm" icon={Play} title="Ctrl or ⌘ + Enter" loading={attempt.isPending} onClick={attempt.start}>
      Run code
    </Button>
  );
  const editor = (heights: string): ReactNode => (
    <>
      <SourceEditor
        label={title}
        language={language}
        value={source}
        onChange={setSource}
        marks={marks}
        isReadOnly={isReadOnly}
        className={`overflow-hidden rounded-control border border-border-strong focus-within:border-accent ${heights}`}
      />
      {source.length > Number(schema.maxLength) && (
        <p className="text-sm text-failed">This must have at most {asText(schema.maxLength)} characters.</p>
      )}
      {faults.map(({ severity, line, detail }) => (
        <p
          key={`${line} ${detail}`}
          className={`text-sm wrap-anywhere ${severity === 'error' ? 'text-failed' : 'text-waiting'}`}
        >
          Line {line}: {detail}
        </p>
      ))}
      {faults.length === 0 && <p className="text-sm text-text-3">{asText(schema.description)}</p>}
      <LastResult step={step} />
    </>
  );
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <div className="flex items-center gap-1">
        <h3 className="flex-1 text-sm font-medium text-text-2">{title}</h3>
        {runButton}
        <IconButton icon={Maximize2} label="Open a larger editor" onClick={() => setExpanded(true)} />
      </div>
      {isExpanded ? (
        <Dialog size="lg" title={`${title} of ${node.id}`} onOpenChange={setExpanded} footer={runButton}>
          {editor('h-[42vh]')}
        </Dialog>
      ) : (
        editor('[&_.cm-content]:min-h-36! [&_.cm-editor]:max-h-100')
      )}
      {attempt.dialog}
    </div>
  );
}
