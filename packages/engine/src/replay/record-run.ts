import type { RecordedAnswer, Recording, RunState, Step, Toolset } from '@bridle/flow';
import { approvalRequest, modelRequests, refusedRequest, toolRequest } from './requests.ts';

/** A replay finds these again by itself, or rightly does not, if the draft has changed its contract. */
const contractRefusals = ['invalid_arguments', 'unbound_tool', 'too_many_calls'];

function requestOf(step: Step, toolset: Toolset): string | undefined {
  const question = step.questions?.findLast(({ kind }) => kind === 'approval');
  if (question?.message !== undefined) return approvalRequest(question.message);
  const call = step.sent ?? question;
  if (!call)
    return step.status === 'refused' && !contractRefusals.includes(step.error?.code ?? '')
      ? refusedRequest(step)
      : undefined;
  const versions = Object.values(toolset).filter(({ name }) => name === call.tool);
  const custom = versions.find(({ version }) => version === step.sent?.version) ?? versions[0];
  return toolRequest(custom?.definition ?? call.tool, call.arguments);
}

/** Every answer that a run got from a model, a tool or a person. `toolset` is the one that it ran with. */
export function recordRun(id: string, { steps }: RunState, toolset: Toolset): Recording {
  const answers: RecordedAnswer[] = [];
  const times: Record<string, number> = {};
  for (const step of steps.values()) {
    const { key, value, error } = step;
    if (step.type !== 'model') times[key] = step.start;
    const request = step.type !== 'model' && (error || step.status === 'succeeded') && requestOf(step, toolset);
    if (request) answers.push({ key, request, value, error, refused: step.status === 'refused' || undefined });
    if (steps.get(`${key}/1`)?.type !== 'model') continue;
    for (const [model, asked] of modelRequests(steps, key)) {
      if (model.reply || model.error)
        answers.push({ key: model.key, request: asked, reply: model.reply, error: model.error });
    }
  }
  return { run: id, times, answers };
}
