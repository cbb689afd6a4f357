import { orUndefined } from '../error.ts';
import type { Json } from '../json/json.ts';
import type { Path } from '../json/paths.ts';
import type { NodeChecker } from '../nodes/node-spec.ts';
import { type Reference, referencesIn } from '../templates/expressions.ts';
import { compileCondition, compileTemplate, type Template } from '../templates/template.ts';
import { ITEM, type ListStep, namesGivenBy } from './steps.ts';

/** A step with its one template parsed: its condition, its value, its count or its other list. */
export interface PlannedStep {
  step: ListStep;
  template: Template;
  /** What that template reads of each item. `mayLack` when it allows for an item without it. */
  reads: { path: Path; mayLack: boolean }[];
}

const presenceTests = /\bitem((?:\.[\w-]+|\[[^\]]*\])+)\s*(?:[!=]=\s*(?:nil|null|blank|empty)\b|\|\s*default\b)/g;

/** The part of a reference to the item that is known before a run. */
function pathInItem([, ...path]: Reference): Path {
  return (path.includes(null) ? path.slice(0, path.indexOf(null)) : path) as Path;
}

/** Plans a template that is filled for each item. The flow's checks see all that it reads but the item. */
function forEachItem(
  source: Json,
  compile: () => Template,
  check: Pick<NodeChecker, 'template'>,
): Omit<PlannedStep, 'step'> {
  const isOfItem = ({ reference }: { reference: Reference }): boolean => reference[0] === ITEM;
  let reads: PlannedStep['reads'] = [];
  const template = check.template(() => {
    const whole = compile();
    const tested = [...String(source).matchAll(presenceTests)].map(([, path]) =>
      String(orUndefined(() => referencesIn(`{{ ${ITEM}${path} }}`)[0])),
    );
    reads = whole
      .references()
      .filter(isOfItem)
      .map(({ reference }) => ({ path: pathInItem(reference), mayLack: tested.includes(String(reference)) }));
    return {
      ...whole,
      // An empty list fills it never.
      references: () => whole.references().flatMap((read) => (isOfItem(read) ? [] : { ...read, isRequired: false })),
      itemFields: () => whole.itemFields().filter((read) => !isOfItem(read)),
    };
  });
  return { template, reads };
}

/** Checks and parses the step at `path` in its node's config. */
export function planStep(step: ListStep, path: Path, check: Pick<NodeChecker, 'template' | 'error'>): PlannedStep {
  const taken = new Set<string>();
  for (const { name, path: place } of namesGivenBy(step)) {
    if (taken.has(name))
      check.error('duplicate_field', [...path, ...place], `Two fields are called "${name}". Give one another name.`);
    taken.add(name);
  }
  if (step.type === 'group' && taken.size === 0)
    check.error('invalid_config', [...path, 'totals'], 'Add a field to group by, or a total.');

  if (step.type === 'filter')
    return { step, ...forEachItem(step.where, () => compileCondition(step.where, [...path, 'where']), check) };
  if (step.type === 'set')
    return { step, ...forEachItem(step.value, () => compileTemplate(step.value, [...path, 'value']), check) };
  const [key = '', source = null] = Object.entries(step).find(([key]) => /^(with|count|size)$/.test(key)) ?? [];
  return { step, template: check.template(() => compileTemplate(source as Json, [...path, key])), reads: [] };
}
