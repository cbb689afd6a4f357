import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ButtonProps } from './button.tsx';
import { copyText } from './copy-text.ts';
import { IconButton } from './icon-button.tsx';
import { toast } from './toast.tsx';

interface CopyButtonProps extends Pick<ButtonProps, 'className'> {
  /** A function, if the text is costly to make. */
  text: string | (() => string);
  label?: string;
}

/** Copies text and shows a tick for a moment. */
export function CopyButton({ text, label = 'Copy', ...props }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await copyText(typeof text === 'string' ? text : text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast('The browser refused to copy. Select the text and copy it by hand.', { tone: 'failed' });
    }
  }

  return (
    <IconButton size="sm" icon={copied ? Check : Copy} label={copied ? 'Copied' : label} onClick={copy} {...props} />
  );
}
