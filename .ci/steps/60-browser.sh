# The web app in a real Chromium: whole visits, axe, phone width and page weight.
. .ci/lib.sh
# The headless shell is the same engine without a window's furniture, which costs much processor time.
apt_install chromium-headless-shell fonts-noto-cjk
axe_version=4.14.1
export AXE="$CI_TOOLS/axe-$axe_version/node_modules/axe-core/axe.min.js"
[ -f "$AXE" ] || npm install --silent --no-audit --no-fund --prefix "$CI_TOOLS/axe-$axe_version" "axe-core@$axe_version"
pytest --quiet --capture=no -p no:cacheprovider checks/browser
