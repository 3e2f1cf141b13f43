services:
  sandlot:
    build: .
    ports:
      - "${SANDLOT_PORT:-8080}:8080"
    environment:
      SANDLOT_FEED: ${SANDLOT_FEED:-auto}
      SANDLOT_EGRESS_MBIT: ${SANDLOT_EGRESS_MBIT:-100}
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
