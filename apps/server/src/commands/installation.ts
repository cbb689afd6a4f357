export * from '@bridle/store/installation';
