#!/usr/bin/env bash
# Prints the licences of all that is built into the program for GOOS and GOARCH.
set -euo pipefail
shopt -s nullglob nocaseglob
cd "$(dirname "$0")/.."

# quote TITLE FILE...
quote() {
	printf '\n\n======== %s\n' "$1"
	for file in "${@:2}"; do
		echo
		cat "$file"
	done
}

echo "Lancade contains the work of others, under these terms. Each module's source is at"
echo "the address in its name."
# Some systems package Go with its licence elsewhere. Its x/ modules have the same one.
quote "$(go env GOVERSION), the standard library and runtime" "$(go list -m -f '{{.Dir}}' golang.org/x/text)/LICENSE"
for licence in assets/fonts/*-LICENSE.txt; do
	quote "The font $(basename "$licence" -LICENSE.txt)" "$licence"
done

packages=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}|{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' .)
cut -d'|' -f1-3 <<<"$packages" | sort -u | while IFS='|' read -r module version root; do
	files=()
	# A package may bring a licence of its own, beside its module's.
	while read -r folder; do
		for file in "$folder"/{licen[cs]e,copying,notice,e[dp]l-v}*; do
			if [[ -f $file && $file != *.go ]]; then files+=("$file"); fi
		done
	done < <({ echo "$root"; awk -F'|' -v module="$module" '$1 == module { print $4 }' <<<"$packages"; } | sort -u)
	if ((${#files[@]} == 0)); then
		echo "notices.sh: $module has no licence file" >&2
		exit 1
	fi
	if [[ $module == */bitmapfont/* ]]; then
		# Its README has the terms of its glyphs. Their SIL Open Font License is that of Inter, above.
		files+=("$root/README.md")
	fi
	quote "$module $version" "${files[@]}"
done
