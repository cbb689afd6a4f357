import {
  asText,
  itemAfter,
  type Json,
  type JsonObject,
  keepsItems,
  type ListStepType,
  limits,
  listStepTitles,
  type Path,
} from '@bridle/flow';
import { ArrowDown, ArrowUp, ChevronRight, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { formatCount, plural } from '../../../../format.ts';
import { AddButton } from '../../../../ui/add-button.tsx';
import { DataTable } from '../../../../ui/data-table.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { Menu, MenuItem } from '../../../../ui/menu.tsx';
import { valueAt } from '../../../flow/draft/config-paths.ts';
import { useReadable } from '../data/data-context.tsx';
import type { KnownItems } from '../data/items-context.tsx';
import { byName } from '../data/readable.ts';
import { useNode, useSetting } from '../use-setting.ts';
import { itemsOf, type WidgetProps } from '../widgets/plain-controls.tsx';
import { FaultNote, ListSetting, Row, Rows } from '../widgets/row-list.tsx';
import { knownList } from './known-lists.ts';
import { stepForms } from './step-forms.tsx';
import { type StepResult, useStepResults } from './use-step-results.ts';

const types = Object.keys(listStepTitles) as ListStepType[];

interface ResultProps {
  result: StepResult | undefined;
  given: number | undefined;
  label: string;
  isOpen: boolean;
  onToggle(): void;
}

function Result({ result, given = 0, label, isOpen, onToggle }: ResultProps): ReactNode {
  if (!result) return null;
  if ('fault' in result)
    return (
      <p role="note" aria-label="Result" className="text-sm text-waiting wrap-anywhere">
        {result.fault}
      </p>
    );
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        title="On the last test run’s data"
        onClick={onToggle}
        className="flex items-center gap-1 justify-self-start text-sm text-text-2 hover:text-text"
      >
        <ChevronRight className={`size-3 transition-transform ${isOpen ? 'rotate-90' : ''}`} />
        {formatCount(given)} → {plural(result.items.length, 'item')}
      </button>
      {isOpen && <DataTable label={label} items={result.items} height="max-h-44" />}
    </>
  );
}

function StepForm({ path, type, known }: { path: Path; type: ListStepType; known: KnownItems }): ReactNode {
  const Form = Object.hasOwn(stepForms, type) && stepForms[type].Form;
  // A condition shows its own faults.
  return (
    <>
      {Form && <Form path={path} known={known} />}
      <FaultNote path={path} shown={['where']} />
    </>
  );
}

/** A list node's steps, each with what it makes of the last test run's data. */
export function StepsWidget({ path, schema }: WidgetProps): ReactNode {
  const { config } = useNode();
  const [value, setValue] = useSetting(path);
  const roots = useReadable(path);
  const steps = useMemo(() => itemsOf(value), [value]);
  const source = useMemo(() => knownList(config.items, roots), [config.items, roots]);
  const values = useMemo(() => byName(roots, 'value'), [roots]);
  const results = useStepResults(
    useMemo(
      () => ({ items: source.items, steps, values, optional: itemsOf(config.optional).map(asText) }),
      [source, steps, values, config.optional],
    ),
  );
  const reaching = useMemo(() => itemsReaching(steps, source, results), [steps, source, results]);
  // Until a person chooses, the last step's table is open.
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const rearrange = (next: Json[]): void => {
    setToggled({});
    setValue(next);
  };
  const swap = (index: number): void =>
    rearrange(steps.toSpliced(index, 2, ...steps.slice(index, index + 2).reverse()));

  return (
    <ListSetting schema={schema}>
      <Rows>
        {reaching.map((known, index) => {
          const type = asText(valueAt(steps[index], ['type'])) as ListStepType;
          const isOpen = toggled[index] ?? index === steps.length - 1;
          return (
            <Row key={`${index} ${type}`} label={`Step ${index + 1}`}>
              <div className="flex items-center">
                <h4 className="min-w-0 flex-1 truncate font-medium">
                  <span className="mr-0.5 text-text-3 tabular-nums">{index + 1}</span>{' '}
                  {types.includes(type) ? listStepTitles[type] : type}
                </h4>
                <IconButton
                  size="sm"
                  icon={ArrowUp}
                  label="Move up"
                  disabled={index === 0}
                  onClick={() => swap(index - 1)}
                />
                <IconButton
                  size="sm"
                  icon={ArrowDown}
                  label="Move down"
                  disabled={index === steps.length - 1}
                  onClick={() => swap(index)}
                />
                <IconButton
                  size="sm"
                  icon={Trash2}
                  label="Remove step"
                  onClick={() => rearrange(steps.toSpliced(index, 1))}
                />
              </div>
              <StepForm path={[...path, index]} type={type} known={known} />
              <Result
                result={results[index]}
                given={known.count}
                label={`Result of step ${index + 1}`}
                isOpen={isOpen}
                onToggle={() => setToggled({ ...toggled, [index]: !isOpen })}
              />
            </Row>
          );
        })}
      </Rows>
      {steps.length === 0 && <FaultNote path={path} />}
      {steps.length === 0 && source.items && <DataTable label="Items" items={source.items} height="max-h-44" />}
      <Menu align="start" trigger={<AddButton disabled={steps.length >= limits.listSteps}>Add a step</AddButton>}>
        {types.map((type) => (
          <MenuItem key={type} onSelect={() => rearrange([...steps, { type, ...stepForms[type].initial }])}>
            {listStepTitles[type]} <span className="ml-1 text-sm text-text-3">{stepForms[type].hint}</span>
          </MenuItem>
        ))}
      </Menu>
      {!source.items && (
        <p className="text-text-3">After a test run, each step offers the items’ fields and shows its result.</p>
      )}
    </ListSetting>
  );
}

/** What is known of the items that reach each step. A step that only leaves items out leaves their fields on offer. */
function itemsReaching(steps: Json[], source: KnownItems, results: StepResult[]): (KnownItems & { count?: number })[] {
  let known: KnownItems & { count?: number } = { ...source, count: source.items?.length };
  return steps.map((step, index) => {
    const reaching = known;
    const result = results[index];
    const items = result && 'items' in result ? result.items : undefined;
    const isKept = keepsItems((step ?? {}) as JsonObject) && !items?.length;
    known = { ...(isKept ? reaching : { items, outline: itemAfter([step]) }), count: items?.length };
    return reaching;
  });
}
