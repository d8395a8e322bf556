services:
  server:
    build: .
    restart: unless-stopped
    environment:
      SAMEDEAL_REDIS_URL: redis://redis:6379
    ports: ["8000:8000"]
    depends_on:
      redis: { condition: service_healthy }

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: [redis-data:/data]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 60

volumes:
  redis-data:
