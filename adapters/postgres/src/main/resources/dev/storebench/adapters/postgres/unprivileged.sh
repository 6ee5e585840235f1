# Read by a node's script. Clears the caller's settings, and sets "as" to the words that run a
# command under a user id that PostgreSQL accepts.

unset "${!PG@}" LANGUAGE
export LC_ALL=C TZ=UTC

# PostgreSQL refuses user id 0, yet its files and perhaps its programs lie in root's private folders.
# Both ways give it another id that still reaches them. Containers often forbid the first.
as=(env)
if ((EUID == 0)); then
  as=(unshare --user --map-user=65534 --map-group=65534)
  "${as[@]}" true 2>/dev/null ||
    as=(setpriv --reuid=65534 --regid=65534 --clear-groups --securebits=+no_setuid_fixup
      --inh-caps=-all,+dac_override --ambient-caps=+dac_override)
  if ! "${as[@]}" true; then
    echo "PostgreSQL refuses root, and neither unshare nor setpriv works here." \
      "Run storebench as an ordinary user."
    exit 1
  fi
fi
