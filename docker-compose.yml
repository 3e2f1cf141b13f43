services:
  sandlot:
    build: .
    ports:
      - "${SANDLOT_PORT:-8080}:8080"
    environment:
      # The address that friends reach this by, such as http://192.168.1.20:8080, for invitations.
      SANDLOT_PUBLIC_URL: ${SANDLOT_PUBLIC_URL:-}
      SANDLOT_FEED: ${SANDLOT_FEED:-auto}
      SANDLOT_EGRESS_MBIT: ${SANDLOT_EGRESS_MBIT:-100}
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
