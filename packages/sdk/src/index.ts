export type { Approval, ChatAnswer, Run, SiteToken } from '@bridle/api';
export { ExactDecimal, ExactInteger, type Json, type StreamEvent } from '@bridle/flow';
export { ApiError } from './api-error.ts';
export * from './bridle.ts';
export * from './client.ts';
export type { ChatMessage, ProposedCall, StepRequest } from './model-step.ts';
export type { RunOptions, RunResult, SucceededRun, UnfinishedRun } from './runs.ts';
export type { ToolLoop, ToolLoopResult } from './tool-loop.ts';
export type { CallOptions, ClientOptions } from './transport.ts';
