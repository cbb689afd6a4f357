packages:
  - apps/*
  - packages/*
  - bench
  - e2e
permissions:
  '@tanstack/react-router':
    skills: false
  tsdown:
    skills: false
