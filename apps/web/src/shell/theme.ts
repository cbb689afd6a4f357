import { create } from 'zustand';

export type Theme = 'light' | 'dark' | 'system';

/** The chosen theme. public/theme-boot.js has applied the stored one before this runs. */
export const useTheme = create<Theme>(() => document.documentElement.dataset.theme as Theme);

/** Applies a theme and remembers it in this browser. */
export function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
  localStorage.setItem('bridle.theme', theme);
}
