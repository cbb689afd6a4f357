/** Puts text on the clipboard. Plain-HTTP origins have no `navigator.clipboard`, so there it answers a copy event. */
export async function copyText(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener('copy', supply, true);
  const copied = document.execCommand('copy');
  window.removeEventListener('copy', supply, true);
  if (!copied) throw new Error('The browser refused to copy.');
}
