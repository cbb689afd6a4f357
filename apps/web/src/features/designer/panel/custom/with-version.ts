import { type CustomTool, isJsonObject, isReviewed, type JsonObject } from '@bridle/flow';

/** What a parameter is called in one version, and in another. After another paste, an id may stand for another one. */
function renamedArguments(before: CustomTool | undefined, after: CustomTool | undefined): Map<string, string> {
  if (!isReviewed(before) || !isReviewed(after)) return new Map();
  const open = after.parameters.filter((parameter) => parameter.class === 'ai');
  return new Map(
    before.parameters.flatMap(({ id, in: place, name, class: kind, argument }) => {
      const isGone = kind === 'ai' && !open.some((other) => other.argument === argument);
      const same = open.find((other) => other.id === id && other.in === place && other.name === name);
      return isGone && same ? [[argument, same.argument] as const] : [];
    }),
  );
}

/** A tool node's config on another version of its tool. What it sets or lets a model fill follows a renamed argument. */
export function withVersion(
  config: JsonObject,
  version: number | 'latest',
  before: CustomTool | undefined,
  after: CustomTool | undefined,
): JsonObject {
  const renamed = renamedArguments(before, after);
  const follow = (path: string): string => path.replace(/^[^.]+/, (name) => renamed.get(name) ?? name);
  const next: JsonObject = { ...config, version };
  for (const setting of ['with', 'fill']) {
    const values = config[setting];
    if (isJsonObject(values))
      next[setting] = Object.fromEntries(Object.entries(values).map(([path, value]) => [follow(path), value]));
  }
  return next;
}
