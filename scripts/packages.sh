# The Debian packages that each job needs, and `need JOB...`, which installs those that are missing.
# ./run and the Dockerfile both use this.

packages_for() {
  case $1 in
  build)
    echo binaryen brotli ca-certificates ccache cmake emscripten g++ ninja-build nodejs npm pkgconf \
      libboost1.81-dev libboost-url1.81-dev libbox2d-dev libbson-dev libbz2-dev libcli11-dev \
      libgif-dev libhwy-dev libpng-dev libpq-dev libutf8proc-dev libminizip-dev \
      libsodium-dev libspdlog-dev libsqlite3-dev libssl-dev libtomlplusplus-dev libutfcpp-dev \
      libxxhash-dev libzstd-dev nlohmann-json3-dev prometheus-cpp-dev rapidjson-dev zopfli
    ;;
  test)
    echo chromium-headless-shell firefox-esr git libbenchmark-dev libgtest-dev librapidcheck-dev \
      openssl sqlite3 webkit2gtk-driver xvfb
    ;;
  # What the servers below are linked with.
  servers) echo libicu72 libldap-2.5-0 liblua5.3-0 libopentracing-c-wrapper0 libpcre2-8-0 libxml2 libxslt1.1 ;;
  sanitize) echo clang libclang-rt-dev llvm ;;
  package) echo dpkg-dev file ;;
  lint) echo clang-format clang-tidy ;;
  esac
}

is_installed() {
  # Node often comes from elsewhere, and then Debian's npm would conflict with it.
  case $1 in
  nodejs) command -v node >/dev/null ;;
  npm) command -v npm >/dev/null ;;
  *) [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
  esac
}

is_debian_12() {
  [[ -r /etc/os-release && $(. /etc/os-release && echo "${ID:-} ${VERSION_ID:-}") == "debian 12" ]]
}

explain_other_systems() {
  cat >&2 <<END
./run installs packages only on Debian 12. The simplest way on any other system is Docker:

  docker compose up

To build here instead, install your system's versions of these Debian packages:

$(for job in "$@"; do packages_for "$job"; done | fold -s -w 90 | sed 's/^/  /')

That is a C++20 compiler, CMake 3.25, Emscripten 3.1.6, Node 18, Boost 1.81 and Highway 1.0.3, or
later ones. Then run this again with SANDLOT_INSTALL=no in the environment.
END
}

# The tests run these real servers. Installing them would leave each running on this machine, so they
# are only unpacked. Without SANDLOT_INSTALL, the tests look for them on the PATH.
unpack_servers() {
  local into=build/servers
  [[ ${SANDLOT_INSTALL:-yes} != no && ! -e $into/unpacked ]] || return 0
  local packages=(haproxy nginx postgresql-15 prometheus) deb
  # Lists of its own need no root, and are never stale.
  local own_lists=(-q -o "Dir::State::Lists=$PWD/$into/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
  mkdir -p $into/lists/partial
  apt-get "${own_lists[@]}" update
  (cd $into && apt-get "${own_lists[@]}" download "${packages[@]}")
  for deb in "$into"/*.deb; do dpkg-deb -x "$deb" $into; done
  rm -r $into/*.deb $into/lists
  touch $into/unpacked
}

need() {
  [[ ${SANDLOT_INSTALL:-yes} != no ]] || return 0
  if ! is_debian_12; then
    explain_other_systems "$@"
    exit 1
  fi

  local job package missing=() as_root=()
  for job in "$@"; do
    for package in $(packages_for "$job"); do
      is_installed "$package" || missing+=("$package")
    done
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  echo "These packages are missing, and will be installed: ${missing[*]}"
  if [[ $EUID -ne 0 ]]; then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run:" >&2
      echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends "${missing[@]}"
}
