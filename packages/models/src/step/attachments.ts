import type { Attachment, PromptMessage } from '../model.ts';

/** What of a file a model is shown as it is, and not as text. */
export type Takes = (attachment: Attachment) => boolean;

export type Media = NonNullable<Attachment['media']> & { name: string };

/** A piece of a user's message. */
export type Content = { text: string } | Media;

export const isPdf = ({ type }: { type: string }): boolean => type === 'application/pdf';

export function attachmentsOf(message: PromptMessage): readonly Attachment[] {
  return (message.role !== 'assistant' && message.attachments) || [];
}

/** Whether the step can do without its media. */
export function hasOtherForm({ text, isOptional }: Attachment): boolean {
  return text !== undefined || isOptional;
}

/** A message in which each file has one form: its media if the model takes that, or if it has no other. */
export function inOneForm(message: PromptMessage, takes: Takes): PromptMessage {
  if (message.role === 'assistant' || !message.attachments) return message;
  const attachments = message.attachments.map((file) =>
    file.media && (takes(file) || !hasOtherForm(file)) ? { ...file, text: undefined } : { ...file, media: undefined },
  );
  // A result has named its files already.
  const told = message.role === 'tool' ? attachments.filter(({ media }) => media) : attachments;
  return { ...message, attachments: told };
}

function contentOfFile({ file, name, type, media, text }: Attachment): Content[] {
  const tag = `<file name=${JSON.stringify(name)} type=${JSON.stringify(type)} id="${file}"`;
  if (media) return [{ text: `${tag} />` }, { ...media, name }];
  if (text === undefined) return [{ text: `${tag}>\n(Its content cannot be shown to you.)\n</file>` }];
  return [{ text: `${tag}>\n${text.replace(/<(?=\/file)/gi, '&lt;')}\n</file>` }];
}

/** What the user's side says: each file under its name, and then the text, which is the order that providers advise. */
export function contentOf(message: PromptMessage): Content[] {
  const files = attachmentsOf(message).flatMap(contentOfFile);
  return message.role === 'user' && (message.text || files.length === 0) ? [...files, { text: message.text }] : files;
}

export function textOf(content: readonly Content[]): string {
  return content.flatMap((piece) => ('text' in piece ? piece.text : [])).join('\n\n');
}

export function mediaIn(content: readonly Content[]): Media[] {
  return content.filter((piece) => 'base64' in piece);
}

export function dataUrl({ type, base64 }: Media): string {
  return `data:${type};base64,${base64()}`;
}

/** OpenAI goes by the extension. */
export function pdfName({ name }: Media): string {
  return /\.pdf$/.test(name) ? name : `${name}.pdf`;
}
