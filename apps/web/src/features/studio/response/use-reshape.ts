import { type Shape, shape as shapeSchema } from '@bridle/flow';
import { toast } from '../../../ui/toast.tsx';
import { useStudio } from '../draft/studio-context.ts';

/** Gives the function that saves a change to the shape, or says why it cannot be made. */
export function useReshape(): (change: (shape: Shape) => Shape) => void {
  const { queue, edit } = useStudio();
  return (change) => {
    const after = change(queue.store.getState().draft.shape);
    const fault = shapeSchema.safeParse(after).error?.issues[0]?.message;
    if (fault) return void toast(fault, { tone: 'failed' });
    edit(({ shape }) => ({ shape: change(shape) }));
  };
}
