import { Command } from 'commander';

async function chat(words: string[], { model }: { model?: string }): Promise<void> {
  const { startChat } = await import('../chat/start-chat.ts');
  await startChat(words.length > 0 ? words.join(' ') : undefined, model);
}

export const chatCommand = new Command('chat')
  .description('talk to a model through a running server (BRIDLE_URL, BRIDLE_API_KEY)')
  .argument('[question...]', 'gets one answer, with no tools; without it, the chat is interactive and has tools')
  .option('--model <provider/model>', 'by default the last conversation’s, or the first that a provider lists')
  .action(chat);
