import { type DOMAttributes, type DragEvent, useState } from 'react';

/** The files of a paste. Cells or paragraphs come with a picture of themselves, and are meant as text. */
export function pastedFiles(data: DataTransfer | null): File[] {
  return !data || (data.types.includes('text/html') && data.types.includes('text/plain')) ? [] : [...data.files];
}

/** Lets an element take dropped files. */
export function useDrop(onFiles: (files: File[]) => void): { isOver: boolean; handlers: DOMAttributes<HTMLElement> } {
  const [isOver, setOver] = useState(false);
  function take(event: DragEvent): boolean {
    if (!event.dataTransfer.types.includes('Files')) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }
  return {
    isOver,
    handlers: {
      onDragOver: (event) => setOver(take(event)),
      onDragLeave: () => setOver(false),
      onDrop(event) {
        setOver(false);
        if (take(event)) onFiles([...event.dataTransfer.files]);
      },
    },
  };
}
