#!/usr/bin/env bash
# Builds the downloads into dist/. Needs Linux, Go, git and zip; see docs/install.md.
#
#   packaging/release.sh [TARGET...]
set -euo pipefail
shopt -s nullglob inherit_errexit

readonly TARGETS=(linux_amd64 linux_arm64 windows_amd64 windows_arm64 macos_universal)
readonly ID=org.lancade.Lancade
readonly LIMIT=15000000 # bytes of download for each architecture

die() { echo "release.sh: $*" >&2; exit 1; }

# name_version prints the tag of a clean checkout, or else a step towards the changelog's latest release.
name_version() {
	local changes tag
	changes=$(git status --porcelain)
	tag=$(git -c versionsort.suffix=- tag --points-at HEAD --sort=-version:refname 'v[0-9]*' | sed -n 1p)
	if [[ $tag && ! $changes ]]; then
		echo "${tag#v}"
	else
		echo "$(awk '/^## / { print $2; exit }' CHANGELOG.md)-dev.g$(git rev-parse HEAD | cut -c1-8)${changes:+.dirty}"
	fi
}

# copy_source FOLDER copies the checkout and its modules, less 2 MB that would reach every download:
# the bitmap font embeds six faces, and the program draws with one.
copy_source() {
	! git grep -nE 'bitmapfont\.Face[A-Z]' -- '*.go' || die "a release holds only bitmapfont.Face"
	git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$1"
	go -C "$1" mod vendor
	find "$1"/vendor/github.com/hajimehoshi/bitmapfont/*/data -type f ! -name face_ja.bin -exec truncate -s 0 {} +
}

# compile GOOS GOARCH PACKAGE OUTPUT [LINKER-FLAGS]
compile() {
	GOOS=$1 GOARCH=$2 go -C "$work/source" build -trimpath -ldflags "-s -w -X lancade/app.Release=$VERSION ${5-}" -o "$4" "$3"
}

# tool NAME prints the path of one of packaging/tools.
tool() { go -C packaging/tools tool -n "$1"; }

# fill TEMPLATE
fill() {
	sed "s/@ID@/$ID/; s/@VERSION@/$VERSION/; s/@NUMBER@/${VERSION%%-*}/; s/@DATE@/$(date -d "@$SOURCE_DATE_EPOCH" +%F)/" "$1"
}

# put SOURCE DESTINATION
put() { install -D -m 644 "$1" "$2"; }

# add_papers GOOS GOARCH FOLDER
add_papers() {
	mkdir -p "$3"
	git ls-files -z README.md CHANGELOG.md docs ':!*.png' ':!*.gif' | xargs -0 cp --parents -t "$3"
	GOOS=$1 GOARCH=$2 packaging/notices.sh >"$3/NOTICES.txt"
}

# settle FOLDER removes all trace of when and by whom its files were made.
settle() {
	chmod -R u=rwX,go=rX "$1"
	find "$1" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
}

# zip_up FOLDER ARCHIVE
zip_up() {
	settle "$1"
	(cd "$1" && find . -mindepth 1 | sort | zip -q -9 -X -@ "$2")
}

# Each system's function takes an architecture, an empty folder, and its downloads' path but for the ending.

linux() {
	local arch=$1 stage=$2 out=$3 name=${3##*/} usr=$2/root/usr nfpm size format
	compile linux "$arch" . "$work/$arch/lancade"
	install -D -t "$stage/$name" "$work/$arch/lancade"
	add_papers linux "$arch" "$stage/$name"
	settle "$stage/$name"
	tar -C "$stage" --format=ustar --sort=name --owner=0 --group=0 --numeric-owner -c "$name" | gzip -9 -n >"$out.tar.gz"

	mkdir -p "$usr"/{bin,share/doc}
	mv "$stage/$name/lancade" "$usr/bin"
	mv "$stage/$name" "$usr/share/doc/lancade"
	put "packaging/linux/$ID.desktop" "$usr/share/applications/$ID.desktop"
	put <(fill "packaging/linux/$ID.metainfo.xml") "$usr/share/metainfo/$ID.metainfo.xml"
	for size in 16 24 32 48 64 128 256 512; do
		put "$work/icons/$size.png" "$usr/share/icons/hicolor/${size}x$size/apps/$ID.png"
	done
	install -D -t "$usr/lib/systemd/system" -m 644 packaging/linux/*.service
	put packaging/linux/sandbox.conf "$usr/lib/systemd/system/lancade-.service.d/sandbox.conf"
	complete_for bash "$usr/share/bash-completion/completions/lancade"
	complete_for fish "$usr/share/fish/vendor_completions.d/lancade.fish"
	complete_for zsh "$stage/_lancade" # its place depends on the format
	install -t "$stage" -m 644 packaging/linux/{nfpm.yaml,*.conf,*.sh}
	settle "$stage"
	nfpm=$(tool nfpm)
	for format in deb rpm; do
		(cd "$stage" && ARCH=$arch "$nfpm" package --target "$out.$format" >/dev/null)
	done
}

# complete_for SHELL DESTINATION
complete_for() {
	local here
	here=$(go env GOHOSTARCH)
	[[ -e $work/$here/lancade ]] || compile linux "$here" . "$work/$here/lancade"
	mkdir -p "${2%/*}"
	"$work/$here/lancade" completion "$1" >"$2"
}

windows() {
	local arch=$1 stage=$2 out=$3 winres
	compile windows "$arch" . "$stage/lancade.exe" -H=windowsgui
	compile windows "$arch" ./packaging/windows/launcher "$stage/lancade.com"
	fill packaging/windows/winres.json >"$work/icons/winres.json"
	winres=$(tool go-winres)
	"$winres" patch --in "$work/icons/winres.json" --no-backup "$stage/lancade.exe"
	add_papers windows "$arch" "$stage"
	zip_up "$stage" "$out.zip"
}

macos() {
	local stage=$2 out=$3 bundle=$2/Lancade.app arch
	for arch in amd64 arm64; do
		compile darwin "$arch" . "$work/darwin_$arch/lancade"
	done
	put <(fill packaging/macos/Info.plist) "$bundle/Contents/Info.plist"
	put "$work/icons/lancade.icns" "$bundle/Contents/Resources/lancade.icns"
	add_papers darwin arm64 "$bundle/Contents/Resources"
	go -C packaging/tools run ./seal "$bundle" "$ID" "$work"/darwin_*/lancade
	zip_up "$stage" "$out.zip"
	if [[ ${QUILL_NOTARY_KEY-} ]]; then
		go -C packaging/tools run ./notarise "$out.zip"
	fi
}

(($#)) || set -- "${TARGETS[@]}"
for target; do
	[[ " ${TARGETS[*]} " == *" $target "* ]] || die "choose targets from ${TARGETS[*]}, or name none for all"
done
command -v zip >/dev/null || die "install zip first"
[[ ! ${QUILL_NOTARY_KEY-} || ${QUILL_SIGN_P12-} ]] || die "Apple notarises only what QUILL_SIGN_P12 has signed"
dist=$(realpath -m "${DIST:-$(dirname "$0")/../dist}")
cd "$(dirname "$0")/.."

# Nothing about this machine or this moment may reach the bytes.
umask 022
unset GOOS GOARCH GZIP ZIP ZIPOPT TAR_OPTIONS
export TZ=UTC LC_ALL=C CGO_ENABLED=0 GOFLAGS=-buildvcs=false GOAMD64=v1 GOARM64=v8.0 GOWORK=off
SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
VERSION=$(name_version)
export SOURCE_DATE_EPOCH VERSION
[[ $VERSION =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]] || die "a tag must look like v1.2.3 or v1.2.3-rc.1, and v$VERSION does not"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work"/{source,icons,out}
copy_source "$work/source"
go run -trimpath ./packaging/icons "$work/icons"
for target; do
	echo "Building $VERSION for $target" >&2
	mkdir "$work/$target"
	"${target%_*}" "${target#*_}" "$work/$target" "$work/out/lancade_${VERSION}_$target"
done
for file in "$work"/out/*; do
	limit=$LIMIT size=$(stat -c %s "$file")
	[[ $file != *_universal.zip ]] || limit=$((2 * LIMIT))
	printf '%9d  %s\n' "$size" "${file##*/}"
	((size <= limit)) || die "${file##*/} is over the limit of $limit bytes"
done
(cd "$work/out" && sha256sum lancade_* >SHA256SUMS)

mkdir -p "$dist"
rm -f "$dist"/lancade_*.{tar.gz,deb,rpm,zip}
mv "$work"/out/* "$dist"
