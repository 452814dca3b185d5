#!/bin/sh
# Puts Stepglass in your menu from where this folder is now, and lets it open .stepglass files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
install -Dm644 "$here/icon.svg" "$data/icons/hicolor/scalable/apps/stepglass.svg"
install -Dm644 "$here/stepglass.xml" "$data/mime/packages/stepglass.xml"
quoted=$(printf %s "$here/stepglass" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
mkdir -p "$data/applications"
# Without env, GLib drops the entry if the path has a % in it.
{ grep -v '^Exec=' "$here/stepglass.desktop"; printf 'Exec=env "%s" %%f\n' "$quoted"; } >"$data/applications/stepglass.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Stepglass is in your menu."
