import { Monitor, Moon, Sun } from 'lucide-react';
import type { Option } from '../ui/option.ts';
import type { Theme } from './theme.ts';

/** The themes that a person can choose from. */
export const themeOptions: Option<Theme>[] = [
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
  { value: 'system', label: 'System', icon: Monitor },
];
