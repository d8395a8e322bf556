# Two nodes behind Caddy. With SAMEDEAL_DOMAIN=cards.example.org, Caddy gets a certificate and serves HTTPS.
x-node: &node
  build: .
  restart: unless-stopped
  environment:
    SAMEDEAL_REDIS_URL: redis://redis:6379
    # Only Caddy can reach a node, from one of Docker's private networks.
    SAMEDEAL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    SAMEDEAL_METRICS_HOST: 0.0.0.0
    SAMEDEAL_METRICS_PORT: 9100
  depends_on:
    redis: { condition: service_healthy }

services:
  node1: *node
  node2: *node

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    environment:
      SAMEDEAL_DOMAIN: ${SAMEDEAL_DOMAIN:-:80}
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, caddy-data:/data]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s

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
  caddy-data:
  redis-data:
