import { z } from 'zod';
import type { Path } from '../json/paths.ts';
import { FillError } from '../templates/fill-errors.ts';
import type { Template } from '../templates/template.ts';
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

/** The same template, whose errors name their place as the form of this kind of node does. */
export function withLabelledErrors<Result>(kind: string, template: Template<Result>): Template<Result> {
  return {
    ...template,
    fill(scope, allowance) {
      try {
        return template.fill(scope, allowance);
      } catch (error) {
        throw error instanceof FillError ? error.labelled((path) => settingLabel(kind, path)) : error;
      }
    },
  };
}
