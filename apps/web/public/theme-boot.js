// Blocks the first paint, so that a chosen theme never flashes. src/shell/theme.ts stores the choice.
document.documentElement.dataset.theme = localStorage.getItem('bridle.theme') ?? 'system';
