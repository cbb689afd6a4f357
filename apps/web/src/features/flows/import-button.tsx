import { Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Button } from '../../ui/button.tsx';

/** Lets a person choose a flow file. */
export function ImportButton({ loading, onFile }: { loading: boolean; onFile: (file: File) => void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} loading={loading} onClick={() => picker.current?.click()}>
        Import
      </Button>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".json,application/json"
        aria-label="Flow file"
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
