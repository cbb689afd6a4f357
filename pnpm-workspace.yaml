packages:
  - apps/*
  - packages/*
  - bench
  - e2e
permissions:
  '@tanstack/react-router':
    skills: false
  core-js-pure:
    build: false
  tsdown:
    skills: false
