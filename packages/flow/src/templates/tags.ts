import { type CaseTag, type Context, type Emitter, type ForTag, type Tag, type Template, Value } from 'liquidjs';
import { mapValues } from '../json/json.ts';
import { compileTerm, compileValue } from './compile-value.ts';
import { referencesOf } from './expressions.ts';
import { blame } from './fill-errors.ts';
import { liquid } from './liquid.ts';
import { matches } from './operators.ts';
import { compileOperand, type Evaluate, inArgument, type Position } from './position.ts';
import type { TemplateContext } from './template-context.ts';

/** Makes the errors of `evaluate` say what `source`, from which it was compiled, reads. */
export function blaming<Result>(source: unknown, evaluate: Evaluate<Result>): Evaluate<Result> {
  return (context) => {
    try {
      return evaluate(context);
    } catch (error) {
      throw blame(error, referencesOf(source), context.scope);
    }
  };
}

function prepareCase(tag: CaseTag, position: Position): void {
  const compared = { ...position, isLenient: true, isCompared: true };
  const subject = compileValue(tag.value, compared);
  const branches = tag.branches.map(({ values, templates }) => ({
    templates,
    values: values.map((token) => compileOperand(token, { ...compared, refuse: position.object })),
  }));
  const choose = blaming([...tag.arguments()], (context) => {
    const value = subject(context);
    const chosen = branches.filter(({ values }) =>
      values.some((wanted) => {
        context.checkTime();
        return matches(value, wanted(context));
      }),
    );
    return chosen.length > 0 ? chosen.flatMap(({ templates }) => templates) : tag.elseTemplates;
  });
  tag.render = function* (context: Context, emitter: Emitter): Generator<unknown, void> {
    yield liquid.renderer.renderTemplates(choose(context as TemplateContext), context, emitter);
  };
}

/** Liquid runs the loop, on a list and with options that are evaluated here. */
function prepareFor(tag: ForTag, position: Position): void {
  const { collection, render } = tag;
  const compile = (token: typeof collection): Evaluate => blaming(token, compileTerm(token, inArgument(position)));
  const list = compile(collection);
  const options = mapValues(
    tag.hash.hash,
    (token): Evaluate => (token ? compile(token as typeof collection) : () => true),
  );
  const hash = {
    *render(context: TemplateContext): Generator<never, object> {
      return mapValues(options, (option) => option(context));
    },
  };
  tag.render = (context: Context, emitter: Emitter): ReturnType<ForTag['render']> => {
    const items = { content: list(context as TemplateContext), getText: () => collection.getText() };
    return render.call({ ...tag, hash, collection: items } as unknown as ForTag, context, emitter);
  };
}

/** Has a tag's expressions evaluated by `compileValue`. */
export function prepareTag(tag: Tag, position: Position): void {
  if (tag.name === 'case') prepareCase(tag as CaseTag, position);
  else if (tag.name === 'for') prepareFor(tag as ForTag, position);
  else {
    for (const value of (tag as Template).arguments?.() ?? []) {
      if (!(value instanceof Value)) continue;
      const evaluate = blaming(value, compileValue(value, { ...position, isLenient: tag.name !== 'assign' }));
      Object.assign(value, { value: (context: TemplateContext) => evaluate(context) ?? null });
    }
  }
}
