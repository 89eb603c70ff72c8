# Shared by the scripts in .ci/steps.

# Installs Debian packages that are not there yet.
apt_install() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}
