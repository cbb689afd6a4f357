/** Gateways put the vendor before a model's name, as in `openai/gpt-5` and `us.openai.gpt-5`. */
export function withoutVendor(model: string): string {
  return model.replace(/^([\w-]+\.)?openai[./]/, '');
}

export function isOpenAiModel(model: string): boolean {
  return /^(ft:)?(gpt-\d|o\d|chatgpt-|codex-)/.test(withoutVendor(model));
}
