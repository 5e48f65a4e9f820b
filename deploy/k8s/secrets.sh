#!/bin/sh
# Prints the Secrets that the overlays need, with new random values. None is written to this tree.
#
#   deploy/k8s/secrets.sh | kubectl create -f -                    # small: its own PostgreSQL
#   DATABASE_URL=postgresql://... deploy/k8s/secrets.sh | kubectl create -f -
#
# SMTP_URL, PUBLIC_URL and MAIL_FROM, if set, are added for the component `mail`.
set -eu

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
mkdir letterhall letterhall-tls

random() { openssl rand -hex 24 | tr -d '\n'; }
random >letterhall/service-token
random >letterhall/lexicon-token
if [ -z "${DATABASE_URL:-}" ]; then
    random >letterhall/database-password
    DATABASE_URL="postgresql://letterhall:$(cat letterhall/database-password)@postgres:5432/letterhall"
fi
printf %s "$DATABASE_URL" >letterhall/database-url
[ -z "${SMTP_URL:-}" ] || printf %s "$SMTP_URL" >letterhall/smtp-url
[ -z "${PUBLIC_URL:-}" ] || printf %s "$PUBLIC_URL" >letterhall/public-url
[ -z "${MAIL_FROM:-}" ] || printf %s "$MAIL_FROM" >letterhall/mail-from

names=${TLS_NAMES:-DNS:lexicon,DNS:game,DNS:ai,DNS:lexicon.letterhall}
openssl req -x509 -nodes -days 3650 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 \
    -subj /CN=letterhall -addext "subjectAltName=$names" \
    -out letterhall-tls/tls.crt -keyout letterhall-tls/tls.key 2>log || { cat log >&2; exit 1; }
cp letterhall-tls/tls.crt letterhall-tls/ca.crt

for name in letterhall letterhall-tls; do
    printf -- '---\napiVersion: v1\nkind: Secret\n'
    printf 'metadata:\n  name: %s\n  namespace: letterhall\ndata:\n' "$name"
    for file in "$name"/*; do
        printf '  %s: %s\n' "${file#*/}" "$(openssl base64 -A <"$file")"
    done
done
