# Charsheet on PostgreSQL. docs/hosting.md says what to put in .env.
services:
  charsheet:
    build: .
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      DATABASE_URL: postgresql://charsheet@database/charsheet
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      CHARSHEET_HOSTS:
      CHARSHEET_PROXY:
      CHARSHEET_SIGN_UP:
      CHARSHEET_URL:
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: docker.io/library/postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: charsheet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "charsheet"]
      interval: 5s
      retries: 24

volumes:
  data:
  database:
