# Bridle on PostgreSQL, with one server and one worker. Its two secrets come from .env: see docs/install.md.
name: bridle

x-bridle: &bridle
  build: .
  init: true
  restart: unless-stopped
  # Runs get 8 seconds to finish.
  stop_grace_period: 15s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    BRIDLE_DATABASE_URL: postgres://bridle:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@database:5432/bridle
    BRIDLE_MASTER_KEY: ${BRIDLE_MASTER_KEY:?set it in .env, 32 characters or more}
    # Passed on when they are set.
    BRIDLE_URL:
    BRIDLE_TRUSTED_PROXIES:
    BRIDLE_ALLOW_HOSTS:
    BRIDLE_PACKAGE_INDEX:
    BRIDLE_LIMITS:
    BRIDLE_SMTP_URL:
    BRIDLE_MAIL_FROM:
    OPENAI_API_KEY:
    ANTHROPIC_API_KEY:
    BRAVE_API_KEY:

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: bridle
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the temporary server of a first start listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bridle]
      interval: 5s
      retries: 12

  server:
    <<: *bridle
    ports: ["127.0.0.1:7420:7420"]
    volumes: ["data:/data"]
    depends_on:
      database: { condition: service_healthy }

  worker:
    <<: *bridle
    command: [worker]
    # It serves nothing to ask.
    healthcheck: { disable: true }
    depends_on:
      server: { condition: service_healthy }

volumes:
  data:
  database:
