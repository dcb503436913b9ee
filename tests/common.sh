# shellcheck shell=bash disable=SC2034
# What the test scripts share. It leaves them in the repository's root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
root=$PWD
build=$(realpath -m "${CARGO_TARGET_DIR:-target}")
strict=(-O1 -Wall -Wextra -Werror -pedantic)
python_tools=$build/python/bin

step() { printf '\n== %s\n' "$*"; }
files() { find "$@" -type f | sort; }
fail() {
    echo "$*" >&2
    exit 1
}

# Installs tests/requirements.txt into a virtual environment, unless it is there.
need_python_tools() {
    cmp -s "$root/tests/requirements.txt" "$build/python/requirements.txt" && return
    "$root/tests/packages" python3-venv
    python3 -m venv "$build/python"
    "$python_tools/pip" install --quiet -r "$root/tests/requirements.txt"
    cp "$root/tests/requirements.txt" "$build/python"
}

# The sources of the demos and of what they share: all the examples that are no program.
demo_sources() {
    echo "$root/examples/demo.c"
    files "$root/examples" -mindepth 2 -name '*.c' | xargs grep -LE '^int (main|WINAPI)'
}

# Compiles those into a static library: compile_demos LIBRARY COMPILER [FLAG]...
compile_demos() {
    local library=$1 objects=$1.objects
    shift
    rm -rf "$library" "$objects"
    mkdir -p "$objects"
    demo_sources | while read -r source; do
        printf '%s\0-o\0%s\0' "$source" "$objects/${source//\//-}.o"
    done | xargs -0 -n 3 -P "$(nproc)" "$@" -std=c99 "${strict[@]}" -I"$root/include" \
        -I"$root/examples" -c
    "$("$1" -print-prog-name=ar)" rcs "$library" "$objects"/*.o
    rm -r "$objects"
}

# Runs one of examples/languages/ in an empty folder, and checks its picture and that so many other
# backends drew the same: check_scene BACKENDS COMMAND...
check_scene() {
    local backends=$1 folder said
    shift
    folder=$(mktemp -d)
    said=$(cd "$folder" && "$@")
    echo "$said"
    [[ $(grep -c 'draws the same picture' <<<"$said") == "$backends" ]] ||
        fail "$*: expected the same picture from $backends other backends"
    python3 "$root/tests/bindings/scene_pixels.py" "$folder/scene.ppm"
    rm -r "$folder"
}

baseline_functions() { sed -n 's/^FUNCTION(\([^,]*\),.*/\1/p' "$root/tests/abi/baseline.inc" | sort; }

# Writes a Tiled map of one tile, whose two pixels are grey 40 and 200: write_small_map MAP IMAGE_NAME
write_small_map() {
    mkdir -p "$(dirname "$1")"
    printf '\0\0\3\0\0\0\0\0\0\0\0\0\2\0\1\0\10\40\50\310' >"$(dirname "$1")/$2"
    echo "<map width='1' height='1' tilewidth='2' tileheight='1'>
        <tileset firstgid='1' tilewidth='2' tileheight='1'><image source='$2'/></tileset>
        <layer><data encoding='csv'>1</data></layer></map>" >"$1"
}

# Builds the wheel around a library, and installs it in a new folder: install_wheel LIBRARY FOLDER
install_wheel() {
    RASTRUM_LIBRARY=$1 "$python_tools/hatchling" build -t wheel -d "$2.wheel"
    "$python_tools/pip" install --quiet --no-deps --target "$2" "$2.wheel"/*.whl
}
