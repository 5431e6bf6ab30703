# docs/hosting.md says how to use this.
services:
  wordplay:
    build: ..
    restart: unless-stopped
    environment:
      - DISCORD_TOKEN
    volumes:
      - data:/data
volumes:
  data:
