import {
  compileShape,
  type DerivedField,
  estimateTokens,
  isJsonObject,
  type Json,
  type SampleField,
  type Shape,
} from '@bridle/flow';
import { Sigma, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Button } from '../../../ui/button.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Restricted } from '../../../ui/needs.tsx';
import { Select } from '../../../ui/select.tsx';
import { Cell } from '../../../ui/table.tsx';
import { InlineText } from '../inline-text.tsx';
import { derivablePaths, derivedName, withDerived } from './shape-edits.ts';
import { useReshape } from './use-reshape.ts';

const operations = ['count', 'sum', 'avg', 'min', 'max'] as const;
const compact = 'min-h-6 w-auto font-mono text-sm';

/** Adds a count of the sample's first list, to be changed from there. */
export function AddDerivedButton({ fields }: { fields: SampleField[] }): ReactNode {
  const reshape = useReshape();
  const [list] = derivablePaths(fields).lists;

  function add(of: string): void {
    reshape((last) => withDerived(last, { ...last.derive, [derivedName('count', last, fields)]: { op: 'count', of } }));
  }

  return (
    <Button
      repeatable
      size="sm"
      icon={Sigma}
      disabled={list === undefined}
      title={list === undefined ? 'A derived field needs a sample with a list in it' : undefined}
      onClick={() => list && add(list)}
    >
      Add derived field
    </Button>
  );
}

interface DerivedRowsProps {
  shape: Shape;
  fields: SampleField[];
  /** A whole reply. What part of one comes to would be a wrong figure. */
  sample: Json | undefined;
}

/** Fields that are computed over whole lists, with what each comes to for the sample. */
export function DerivedRows({ shape, fields, sample }: DerivedRowsProps): ReactNode {
  const { derive } = shape;
  const reshape = useReshape();
  const { lists, numbers } = useMemo(() => derivablePaths(fields), [fields]);
  const values = useMemo(() => {
    const derived = sample === undefined ? {} : compileShape({ show: [], limit: {}, derive })(sample);
    return isJsonObject(derived) ? derived : {};
  }, [sample, derive]);

  /** Puts an entry, or none, in the place of another. */
  function replace(name: string, ...entry: [string, DerivedField][]): void {
    reshape((last) =>
      withDerived(
        last,
        Object.fromEntries(Object.entries(last.derive).flatMap((old) => (old[0] === name ? entry : [old]))),
      ),
    );
  }

  /** A name that only says the operation follows it. One that a person chose stays. */
  function changeOperation(name: string, { op, of }: DerivedField, next: DerivedField['op']): void {
    if (next === op) return;
    const nextName = name.replace(/_\d+$/, '') === op ? derivedName(next, shape, fields) : name;
    replace(name, [nextName, { op: next, of: op === 'count' && !numbers.includes(of) ? (numbers[0] ?? of) : of }]);
  }

  function rename(name: string, next: string, field: DerivedField): void {
    if (next !== name && Object.hasOwn(derive, next)) throw new Error(`There is a derived field “${next}” already.`);
    replace(name, [next, field]);
  }

  return Object.entries(derive).map(([name, { op, of }], index) => (
    <tr key={index} className="border-b lg:*:h-9!">
      <Cell>
        <IconButton needs="edit" size="sm" icon={X} label={`Remove ${name}`} onClick={() => replace(name)} />
      </Cell>
      <Cell>
        <div className="flex items-center">
          <Sigma className="mr-0.5 -ml-1" />
          <Restricted needs="edit">
            <InlineText
              mono
              aria-label={`Name of ${name}`}
              className="font-semibold text-text!"
              value={name}
              onCommit={(text) => rename(name, text.trim(), { op, of })}
            />
          </Restricted>
        </div>
      </Cell>
      <Cell>derived</Cell>
      <Cell>
        <div className="flex items-center gap-1.5 whitespace-nowrap">
          <Select
            needs="edit"
            aria-label={`Operation of ${name}`}
            className={`${compact} shrink-0`}
            value={op}
            options={operations}
            onChange={(next) => changeOperation(name, { op, of }, next)}
          />
          of
          <Select
            needs="edit"
            aria-label={`Source of ${name}`}
            className={compact}
            value={of}
            options={[...new Set([...(op === 'count' ? lists : numbers), of])]}
            onChange={(next) => replace(name, [name, { op, of: next }])}
          />
          {values[name] !== undefined && `= ${JSON.stringify(values[name])} here`}
        </div>
      </Cell>
      <Cell numeric>{values[name] !== undefined && estimateTokens({ [name]: values[name] })}</Cell>
    </tr>
  ));
}
