import { Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Button, type ButtonProps } from './button.tsx';

interface FileButtonProps extends ButtonProps {
  accept: string;
  /** The accessible name of the file input. */
  label?: string;
  onFile: (file: File) => void;
}

/** Lets a person choose a file. */
export function FileButton({ accept, label, onFile, ...props }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} onClick={() => picker.current?.click()} {...props} />
      <input
        ref={picker}
        hidden
        type="file"
        accept={accept}
        aria-label={label}
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onFile(file);
          // Otherwise choosing the same file again, once mended, would be no change.
          target.value = '';
        }}
      />
    </>
  );
}
