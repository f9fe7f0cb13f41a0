#!/bin/sh
# Installs Ledge for this user, or under the folder that is named. Ledge also runs where it was unpacked.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:-$HOME/.local}"
prefix=$(cd "${1:-$HOME/.local}" && pwd)
home=$prefix/lib/ledge
[ "$here" != "$home" ] || { echo "Ledge is installed here already." >&2; exit 1; }

mkdir -p "$home" "$prefix/bin" "$prefix/share"
for program in ledge ledge-editor ledge-play; do
    # A program that is running cannot be written over, but it can be removed.
    rm -f "$home/$program"
    ln -sf "$home/$program" "$prefix/bin/$program"
done
cp -R "$here/." "$home/"
cp -R "$here/share/." "$prefix/share/"
entry=share/applications/ledge-editor.desktop
if [ -f "$here/$entry" ]; then
    # A desktop's PATH often lacks the folder of the programs.
    { grep -v '^Exec=' "$here/$entry"; printf 'Exec="%s" %%f\n' "$home/ledge-editor"; } >"$prefix/$entry"
fi
echo "Installed in $home. Start $prefix/bin/ledge-editor"
