import { Braces, X } from 'lucide-react';
import { type ReactNode, useId, useMemo } from 'react';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Select } from '../../../../ui/select.tsx';
import { type FieldChoice, FieldPicker } from '../data/field-picker.tsx';
import { type DataField, fieldAt, fieldsWithin, glimpseOf, isList, spellPath } from '../data/fields.ts';
import { useItems } from '../data/items-context.tsx';
import type { Root } from '../data/readable.ts';
import { fieldValues, itemReferences, referenceInItem, withoutItem } from '../list/item-fields.ts';
import {
  isReference,
  newRule,
  type Operator,
  operators,
  type Rule,
  takesValue,
  typedValue,
  writtenValue,
} from './rules.ts';

const FIELDS_PER_ROOT = 500;
const operatorOptions = Object.entries(operators).map(([value, [label]]) => ({ value: value as Operator, label }));

function fieldsOf(roots: readonly Root[]): DataField[] {
  return roots.flatMap((root) =>
    fieldsWithin(root)
      .drop(root.isProtected ? 1 : 0)
      .take(FIELDS_PER_ROOT)
      .flatMap((field) => (isList(field) ? [field, fieldAt(field, 'size')] : [field]))
      .toArray(),
  );
}

interface RuleEditorProps {
  rule: Rule;
  /** What the condition can read, besides the item of a list. */
  roots: Root[];
  onChange(rule: Rule): void;
  onRemove: (() => void) | undefined;
}

/** A field, an operator and a value. Where a list is filtered, the field is one of its items'. */
export function RuleEditor({ rule, roots, onChange, onRemove }: RuleEditorProps): ReactNode {
  const { field, operator, value } = rule;
  const items = useItems();
  const id = useId();
  const ofFlow = (): FieldChoice[] =>
    fieldsOf(roots).map(({ path, value }) => ({
      value: spellPath(path),
      label: spellPath(path),
      glimpse: glimpseOf(value),
    }));
  const asReference = (text: string): string | undefined => (isReference(text) ? text : undefined);
  const examples = useMemo(
    () => (items ? fieldValues(items, field) : [fieldsOf(roots).find(({ path }) => spellPath(path) === field)?.value]),
    [items, roots, field],
  );
  const suggestions = examples.filter((example) => typeof example === 'string' || typeof example === 'boolean');
  const isField = value === '' || isReference(value);
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_minmax(0,1fr)_auto] items-center gap-1">
      <div className="col-span-2 flex min-w-0">
        {' '}
        <FieldPicker
          label="Field"
          shown={items ? withoutItem(field) : field}
          choices={() => (items ? itemReferences(items) : ofFlow())}
          fromTyped={items ? referenceInItem : asReference}
          onPick={(picked) => onChange({ ...rule, field: picked })}
        />
      </div>
      <IconButton size="sm" icon={X} label="Remove rule" disabled={!onRemove} onClick={onRemove} />
      <Select
        aria-label="Operator"
        className={takesValue(operator) ? undefined : 'col-span-2'}
        value={operator}
        options={operatorOptions}
        onChange={(picked) => onChange({ ...rule, operator: picked })}
      />
      {takesValue(operator) && (
        <>
          {isField ? (
            <FieldPicker
              label="Value"
              shown={value}
              choices={() => [
                ...(items ? itemReferences(items) : []).map((each) => ({ ...each, label: each.value })),
                ...ofFlow(),
              ]}
              fromTyped={asReference}
              onPick={(picked) => onChange({ ...rule, value: picked })}
            />
          ) : (
            <Input
              aria-label="Value"
              list={id}
              placeholder="Value"
              value={typedValue(value)}
              onText={(text) => onChange({ ...rule, value: writtenValue(text, examples[0]) })}
            />
          )}
          <IconButton
            size="sm"
            icon={Braces}
            label={isField ? 'Type a value' : 'Compare with a field'}
            className={isField ? 'text-accent!' : undefined}
            onClick={() => onChange({ ...rule, value: isField ? newRule.value : '' })}
          />
          <datalist id={id}>
            {suggestions.map((example) => (
              <option key={JSON.stringify(example)} value={String(example)} />
            ))}
          </datalist>
        </>
      )}
    </div>
  );
}
