# shellcheck shell=bash
# For the other scripts to source.

# use_venv FOLDER PIP_ARGUMENT...: puts a venv with those packages first on the PATH. It is made
# anew only if the arguments or the pinned versions have changed.
use_venv() {
    local folder=$1 wanted
    shift
    wanted=$(echo "$@" && cat scripts/requirements-test.txt)
    if [ "$wanted" != "$(cat "$folder/installed.txt" 2> /dev/null)" ]; then
        python3 -m venv --clear "$folder" ||
            { echo "$0 needs Python 3.11 or later, with venv" >&2; exit 1; }
    fi
    folder=$(cd "$folder" && pwd)
    # Windows has Scripts in place of bin.
    PATH=$folder/bin:$folder/Scripts:$PATH
    # Most of the modules are never imported, so Python compiles the rest once, as it needs them.
    unset PYTHONDONTWRITEBYTECODE
    if [ ! -f "$folder/installed.txt" ]; then
        python -m pip install --quiet --no-compile "$@"
        echo "$wanted" > "$folder/installed.txt"
    fi
}
