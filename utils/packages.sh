# Sourced by the other scripts. Each file in packages/ lists Debian 12 packages.

# need LIST...: installs what is missing from those lists on Debian 12. On other
# systems it names what it could not find, and lets the build try.
need() {
  local list package missing=() sudo=()
  for list in "$@"; do
    for package in $(sed 's/#.*//' "utils/packages/$list"); do
      [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
        missing+=("$package")
    done
  done
  ((${#missing[@]})) || return 0
  if ! grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; then
    echo "This is not Debian 12, so nothing is installed for you." >&2
    echo "Make sure that you have the equivalents of: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing: ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get -qq update
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
    install --no-install-recommends "${missing[@]}" >/dev/null
}
