import { type ComponentProps, type ReactNode, useState } from 'react';
import { Tooltip } from './tooltip.tsx';

/** Stands in for a button that the role may not use. Unlike a disabled one, it says why to a keyboard and a finger too. */
export function RefusedButton({
  refusal,
  type = 'button',
  className,
  ...props
}: ComponentProps<'button'> & { refusal: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Tooltip content={refusal} open={isOpen} onOpenChange={setOpen}>
      <button
        type={type}
        aria-disabled
        aria-description={refusal}
        className={`${className} cursor-not-allowed opacity-50`}
        onClick={(event) => {
          event.preventDefault();
          event.stopPropagation();
          setOpen(true);
        }}
        {...props}
      />
    </Tooltip>
  );
}
