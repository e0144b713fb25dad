#!/bin/sh
# Double-click this on a Mac, or run it on Linux, to open deckgen's start page in your browser.
# "Start deckgen.bat" does the same on Windows: keep the two alike.

stop() {
    printf '\n%s\n\nPress Return to close this window.\n' "$1"
    read -r _
    exit 1
}

cd "$(dirname "$0")" && [ -f requirements.lock ] ||
    stop "This file needs the rest of the deckgen folder. Unzip the download, and start it from there."

if [ "$(uname)" = Darwin ]; then data="$HOME/Library/Application Support"; else data=${XDG_DATA_HOME:-$HOME/.local/share}; fi
libraries="$data/deckgen/libraries"
python="$libraries/bin/python"

# The libraries are fetched once, and again only for a deckgen that needs others.
is_same='import filecmp, sys; sys.exit(not filecmp.cmp(sys.argv[1], sys.argv[2], False))'
if ! "$python" -c "$is_same" requirements.lock "$libraries/requirements.lock" 2>/dev/null; then
    PATH="$PATH:$HOME/.local/bin"
    if ! command -v uv >/dev/null; then
        installer=${DECKGEN_UV_INSTALLER:-https://astral.sh/uv/install.sh}
        echo "deckgen needs uv, a free program that fetches Python. It is not on this computer."
        echo "Its makers' installer, $installer, puts it in your home folder."
        printf 'Download and run that installer? Type y for yes, and press Return: '
        read -r answer
        case $answer in [yY]*) ;; *) stop "Nothing was installed. The README tells of other ways to start deckgen." ;; esac
        script=$(curl -fLsS "$installer") && UV_INSTALL_DIR="$HOME/.local/bin" UV_NO_MODIFY_PATH=1 sh -c "$script" &&
            command -v uv >/dev/null ||
            stop "uv could not be installed; the lines above say why. Check your internet connection, and try again."
    fi
    echo "Getting deckgen ready. This needs the internet, takes a few minutes, and happens only once."
    # A Python of uv's own, since merely asking about a Mac's starts the installer of Apple's developer tools.
    export UV_PYTHON_PREFERENCE="${UV_PYTHON_PREFERENCE:-only-managed}" UV_SYSTEM_CERTS=1
    uv venv --no-project --clear --python "${UV_PYTHON:-3.12}" "$libraries" &&
        uv pip install --python "$python" --only-binary :all: -c requirements.lock -r pyproject.toml &&
        cat requirements.lock >"$libraries/requirements.lock" ||
        stop "deckgen could not be set up; the lines above say why. It needs the internet, 1 GB of free space, and on a Mac, macOS 13 or later."
fi

"$python" -m deckgen preview --documents || stop "deckgen stopped; the lines above say why. Your decks are still in your Documents folder."
