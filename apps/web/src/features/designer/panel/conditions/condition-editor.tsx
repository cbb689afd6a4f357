import { asText, ITEM, type Path } from '@bridle/flow';
import { type ReactNode, useMemo, useState } from 'react';
import { Select } from '../../../../ui/select.tsx';
import { useReadable } from '../data/data-context.tsx';
import { useItems } from '../data/items-context.tsx';
import { PreviewLine } from '../data/preview-line.tsx';
import { plainText } from '../notations.ts';
import { useFault, useSetting } from '../use-setting.ts';
import { TemplateEditor } from '../widgets/template-editor.tsx';
import { RuleEditor } from './rule-editor.tsx';
import { newRule, parseRules, type Rule, writeRules } from './rules.ts';

const joiners = { and: 'All of these hold', or: 'Any of these holds' };

/** A condition as rules, or as the Liquid that is stored. It shows its own faults. */
export function ConditionEditor({
  path,
  label,
  placeholder,
}: {
  path: Path;
  label: string;
  placeholder: string;
}): ReactNode {
  const [value, setValue] = useSetting(path);
  const readable = useReadable(path);
  const isOfItems = useItems() !== undefined;
  const roots = useMemo(() => readable.filter((root) => !isOfItems || root.path[0] !== ITEM), [readable, isOfItems]);
  const parsed = parseRules(asText(value));
  const [isLiquid, setLiquid] = useState(!parsed);
  // Typing must not flip the editor, once the text happens to be a rule.
  if (!parsed && !isLiquid) setLiquid(true);
  const shown = isLiquid ? undefined : parsed;
  const fault = useFault(path);
  const setRules = (rules: Rule[], joiner = shown?.joiner ?? 'and'): void => setValue(writeRules({ rules, joiner }));
  return (
    <div className="grid min-w-0 grid-cols-1 gap-2">
      {shown && shown.rules.length > 1 && (
        <Select
          aria-label="Rules"
          value={shown.joiner}
          options={joiners}
          onChange={(joiner) => setRules(shown.rules, joiner)}
        />
      )}
      {shown?.rules.map((rule, index, rules) => (
        <fieldset key={index} aria-label={`Rule ${index + 1}`} className="min-w-0">
          <RuleEditor
            rule={rule}
            roots={roots}
            onChange={(changed) => setRules(rules.with(index, changed))}
            onRemove={rules.length > 1 ? () => setRules(rules.toSpliced(index, 1)) : undefined}
          />
        </fieldset>
      ))}
      {shown ? (
        !isOfItems && <PreviewLine path={path} isCondition />
      ) : (
        <TemplateEditor
          aria-label={label}
          path={path}
          notation={plainText}
          syntax="condition"
          placeholder={placeholder}
        />
      )}
      {fault && (
        <p role="alert" className="text-sm text-failed wrap-anywhere">
          {shown?.rules.some(({ field, value }) => !field || !value) ? 'Choose a field.' : fault}
        </p>
      )}
      <div className="flex justify-between gap-2 text-xs">
        {shown && (
          <button type="button" className="link" onClick={() => setRules([...shown.rules, newRule])}>
            Add a rule
          </button>
        )}
        {parsed ? (
          <button type="button" className="link ml-auto" onClick={() => setLiquid(!isLiquid)}>
            {isLiquid ? 'Edit as rules' : 'Edit as Liquid'}
          </button>
        ) : (
          <button
            type="button"
            className="link ml-auto"
            onClick={() => {
              setValue('');
              setLiquid(false);
            }}
          >
            Start again with rules
          </button>
        )}
      </div>
    </div>
  );
}
