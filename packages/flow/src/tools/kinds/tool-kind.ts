import type { z } from 'zod';
import type { BaseSpec } from '../base-spec.ts';

/** The part of a tool's spec that comes from its definition. */
export type KindSpec = Omit<BaseSpec, 'name' | 'title' | 'icon'>;

/** What a request says by itself, with a blank in place of each parameter. */
export interface LiteralRequest {
  headers: { name: string; value: string }[];
}

/** What a kind adds when its tools are drafts, in which a person gives each parameter a class before publishing. */
export interface Review<Tool> {
  /** What the API says of a draft of this kind, beside the tool. */
  draftFields: z.ZodRawShape;
  /** Where its calls go, or null while that is not settled. */
  destination(tool: Tool): URL | null;
  literalRequest?(tool: Tool): LiteralRequest;
  /** The tool without any other copy of these parameters' examples. */
  withoutCopies?(tool: Tool, ids: ReadonlySet<string>): Tool;
  /** For a kind that is pasted: the tool that sends just what was. */
  asImported?(tool: Tool): Tool;
}

/** A kind of tool that a workspace can make: all about it that the server and the app share. */
export type ToolKind<Tool> = {
  /** A definition, as it is stored and exported. */
  schema: z.ZodObject;
  title: string;
  /** A lucide icon's name. */
  icon: string;
  /** A node that names no version follows the latest. Otherwise it is pinned when its flow is saved. */
  followsLatest?: boolean;
  /** Whether its owner may offer it by itself at `/mcp`. */
  mayBeOffered?: boolean;
  /** For a kind whose origin may be a variable: the text that begins with that origin. */
  address?: { read(tool: Tool): string | undefined; write(tool: Tool, address: string): Tool };
  spec(tool: Tool, name: string): KindSpec;
  /**
   * What differs between two states of a tool, a line each. What people type freely is quoted only `withText`: in a
   * draft's history it might later turn out to hold a secret.
   */
  describeChanges(before: Tool, after: Tool, withText: boolean): string[];
} & (
  | { review: Review<Tool>; written?: undefined }
  | {
      /** What its author sends, to be saved as the next version at once. */
      written: z.ZodObject;
      review?: undefined;
    }
);
