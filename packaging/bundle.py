"""Writes the relocatable bundle and the .deb. Usage: bundle.py BUILD ENVIRONMENT OUT"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import notices

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
INSTALLED_AT = Path("/opt/cathlens")
PROGRAMS = ["cathlens", "cathlens-decoder", "cathlens-dicom"]

# What no program names, because it is loaded while running.
LOADED_LIBRARIES = [
    "lib/libmkl_avx*.so.2",
    "lib/libmkl_def.so.2",
    "lib/libmkl_vml_[acd]*.so.2",
    "lib/qt6/plugins/iconengines/libqsvgicon.so",
    "lib/qt6/plugins/imageformats/libqsvg.so",
    "lib/qt6/plugins/platforminputcontexts/*.so",
    "lib/qt6/plugins/platforms/libqoffscreen.so",
    "lib/qt6/plugins/platforms/libqxcb.so",
    "lib/qt6/plugins/sqldrivers/*.so",
    "lib/qt6/plugins/xcbglintegrations/libqxcb-glx-integration.so",
]
DATA = [
    "etc/fonts/conf.d/*.conf",
    "fonts/DejaVuSans.ttf",
    "fonts/NotoSansCJKsc-VF.ttf",
    "fonts/Ubuntu-[BMR].ttf",
    "share/X11/locale/**/*",
    "share/dcmtk-*/*.dic",
    "share/dcmtk-*/csmapper/**/*",
    "share/dcmtk-*/esdb/**/*",
    "share/qt6/translations/qtbase_*.qm",
    "share/xkeyboard-config-2/**/*",
    "ssl/cacert.pem",
]
# One face for each script is enough.
SPARE_FONTS = re.compile("CJK|Display|Italic|Mono|UI|Looped|Tangut")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def matching(environment: Path, patterns: list[str]) -> set[Path]:
    found: set[Path] = set()
    for pattern in patterns:
        files = {file for file in environment.glob(pattern) if file.is_file()}
        found |= files or sys.exit(f"The environment has no {pattern}")
    return found


def libraries_of(binaries: set[Path], environment: Path) -> set[Path]:
    """Under every name that one is asked for by, where ldd would give only the first. The C library is the system's."""
    found: set[Path] = set()
    while binaries:
        names = re.findall(r"NEEDED +(\S+)", output_of("objdump", "--private-headers", *binaries))
        binaries = {environment / "lib" / name for name in names if (environment / "lib" / name).exists()} - found
        found |= binaries
    return found


def relocated(content: bytes, environment: Path) -> bytes:
    """The installer wrote the environment's path into the libraries. A string keeps its length, as it did then."""
    old, new = bytes(environment), bytes(INSTALLED_AT)
    return re.sub(
        re.escape(old) + rb"[^\0]*", lambda text: text[0].replace(old, new).ljust(len(text[0]), b"\0"), content
    )


def add_programs(bundle: Path, build: Path, environment: Path) -> None:
    for folder in ("bin", "libexec"):
        (bundle / folder).mkdir()
    for name in PROGRAMS:
        program = bundle / "libexec" / name
        output_of("strip", "-o", program, build / "bin" / name)
        output_of("cmake", f"-DPROGRAM={program}", "-P", HERE / "SetLibraryPath.cmake")
        program.write_bytes(relocated(program.read_bytes(), environment))
    shutil.copy(HERE / "launcher.sh", bundle / "bin/cathlens")
    (bundle / "libexec/qt.conf").write_text(
        "[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\nTranslations = share/qt6/translations\n"
    )


def add_dependencies(bundle: Path, build: Path, environment: Path) -> None:
    loaded = matching(environment, LOADED_LIBRARIES)
    libraries = loaded | libraries_of(loaded | {build / "bin" / name for name in PROGRAMS}, environment)
    fonts = {font for font in matching(environment, ["fonts/Noto*.ttf"]) if not SPARE_FONTS.search(font.name)}
    files = libraries | fonts | matching(environment, DATA)
    # Two copies of one library would each keep their own state.
    first_names: dict[Path, Path] = {}
    for file in sorted(files):
        copy = bundle / file.relative_to(environment)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if file.name == "Compose":  # These include each other, and %S is X11's name for their folder.
            copy.write_bytes(file.read_bytes().replace(bytes(environment / "share/X11/locale"), b"%S"))
        elif file not in libraries:
            shutil.copyfile(file, copy)
        elif first_names.setdefault(file.resolve(), file) == file:
            copy.write_bytes(relocated(file.read_bytes(), environment))
        else:
            copy.symlink_to(first_names[file.resolve()].name)
    (bundle / "share/doc/cathlens/THIRD-PARTY-NOTICES.txt").write_text(notices.notices_for(files, environment))


def add_own_files(bundle: Path) -> None:
    shutil.copytree(ROOT / "models", bundle / "share/cathlens/models")
    shutil.copytree(ROOT / "docs", bundle / "share/doc/cathlens/docs")
    for source, folder in [
        (ROOT / "CHANGELOG.md", "share/doc/cathlens"),
        (ROOT / "LICENSE", "share/doc/cathlens"),
        (ROOT / "README.md", "share/doc/cathlens"),
        (ROOT / "resources/icons/cathlens.svg", "share/icons/hicolor/scalable/apps"),
        (HERE / "cathlens.desktop", "share/applications"),
        (HERE / "fonts.conf", "etc/fonts"),
    ]:
        (bundle / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(source, bundle / folder)


def size_of(folder: Path) -> int:
    return sum(file.lstat().st_size for file in folder.rglob("*"))


def write_deb(tree: Path, version: str, deb: Path) -> None:
    """`tree` holds the bundle where it is installed."""
    for name in (
        "bin/cathlens",
        "share/applications/cathlens.desktop",
        "share/doc/cathlens",
        "share/icons/hicolor/scalable/apps/cathlens.svg",
    ):
        (tree / "usr" / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / "usr" / name).symlink_to(INSTALLED_AT / name)
    control = (HERE / "control").read_text().format(version=version, kibibytes=size_of(tree) // 1024)
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN/control").write_text(control)
    output_of("chmod", "-R", "u=rwX,go=rX", tree)
    output_of("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", tree, deb)


def write_tarball(bundle: Path, tarball: Path) -> None:
    rename = f"--transform=s,^cathlens,{tarball.name.removesuffix('.tar.gz')},S"
    owner = ["--owner=0", "--group=0", "--numeric-owner", "--mode=u=rwX,go=rX"]
    output_of("tar", "-czf", tarball, rename, *owner, "-C", bundle.parent, bundle.name)


def main(build: Path, environment: Path, out: Path) -> None:
    version = output_of(build / "bin/cathlens", "--version").strip()
    tarball, deb = out / f"cathlens-{version}.tar.gz", out / f"cathlens_{version}_amd64.deb"
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as tree:
        bundle = Path(tree) / INSTALLED_AT.relative_to("/")
        bundle.mkdir(parents=True)
        add_programs(bundle, build, environment)
        add_own_files(bundle)
        add_dependencies(bundle, build, environment)
        print(f"Installed: {size_of(bundle) / 1e6:.0f} MB")
        written = [tarball]
        write_tarball(bundle, tarball)
        if shutil.which("dpkg-deb"):
            write_deb(Path(tree), version, deb)
            written.append(deb)
        else:
            print("There is no dpkg-deb, so no .deb is written.", file=sys.stderr)
    for file in written:
        print(f"{file}: {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
