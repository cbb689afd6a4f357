import { z } from 'zod';
import type { Path } from '../json/paths.ts';
import { specOf } from './registry.ts';

function fieldOf(schema: unknown, key: string): z.ZodType | undefined {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return fieldOf(schema.unwrap(), key);
  return schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
}

/** A place in a node's config as its form labels it, such as "Sampling › Token cap". A list's items count from 1. */
export function settingLabel(kind: string | undefined, path: Path): string {
  let schema: z.ZodType | undefined = specOf(kind ?? '')?.config;
  const labels = path.map((key) => {
    schema = fieldOf(schema, String(key));
    return schema?.meta()?.title ?? (typeof key === 'number' ? key + 1 : key);
  });
  return labels.join(' › ');
}
