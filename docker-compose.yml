# Two nodes behind Caddy. Put every setting into .env. With SAMEDEAL_DOMAIN there, Caddy serves HTTPS.
x-node: &node
  build: .
  pull_policy: build # Otherwise an upgrade would go on with the old image.
  restart: unless-stopped
  env_file: [{ path: .env, required: false }]
  environment:
    SAMEDEAL_REDIS_URL: redis://redis:6379
    SAMEDEAL_DATABASE_URL: postgresql://samedeal@postgres:5432/samedeal
    PGPASSWORD: ${POSTGRES_PASSWORD:-samedeal} # Here it may have any character.
    # Only Caddy can reach a node, from one of Docker's private networks.
    SAMEDEAL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
    SAMEDEAL_PUBLIC_URL: ${SAMEDEAL_PUBLIC_URL:-${SAMEDEAL_DOMAIN:+https://${SAMEDEAL_DOMAIN}}}
    SAMEDEAL_INVITE_ONLY: ${SAMEDEAL_INVITE_ONLY:-}
    SAMEDEAL_LANGUAGE: ${SAMEDEAL_LANGUAGE:-}
    SAMEDEAL_WEBHOOK_HOSTS: ${SAMEDEAL_WEBHOOK_HOSTS:-}
    SAMEDEAL_SITE_NAME: ${SAMEDEAL_SITE_NAME:-}
    SAMEDEAL_TIME_ZONE: ${SAMEDEAL_TIME_ZONE:-}
    SAMEDEAL_METRICS_HOST: 0.0.0.0
    SAMEDEAL_METRICS_PORT: 9100
  # An upgrade keeps its copy of the old data here.
  volumes: [node-data:/home/samedeal]
  depends_on:
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }

services:
  node1: *node
  node2: *node

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    environment:
      SAMEDEAL_DOMAIN: ${SAMEDEAL_DOMAIN:-:80}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, caddy-data:/data]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction,
      --maxmemory, "${SAMEDEAL_MAX_MEMORY:-2gb}"]
    volumes: [redis-data:/data]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 60

  postgres:
    image: postgres:18-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: samedeal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-samedeal} # Only the other containers can reach it.
    volumes: [postgres-data:/var/lib/postgresql]
    healthcheck:
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, samedeal]
      interval: 5s
      retries: 60

# Without IPv6 inside, Docker relays IPv6 visitors through one IPv4 address, and they all share its limits.
networks:
  default:
    enable_ipv6: true

volumes:
  caddy-data:
  node-data:
  postgres-data:
  redis-data:
