# docs/hosting.md says how to use this.
name: wordplay
services:
  wordplay:
    build: ..
    restart: unless-stopped
    env_file:
      - shell.env
      - path: ../.env
        required: false
    environment:
      DATA_DIR: /data # the volume, whatever .env says
    volumes:
      - data:/data
volumes:
  data:
    name: deploy_data # as it was before the project had a name, so that an upgrade keeps its games
