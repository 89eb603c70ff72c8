"""Each crate that `cargo package` makes holds its licence, its data and every file that it includes."""

import json
import posixpath
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
INCLUDE = re.compile(r'include_(?:str|bytes)!\(\s*(?:concat!\(\s*)?"([^"]+)"')
# rust-embed's path starts at the crate's root.
EMBED = re.compile(r'#\[folder = "([^"]+)"')


def missing_from(archive: Path, source: Path) -> list[str]:
    with tarfile.open(archive) as crate:
        held = {name.split("/", 1)[1] for name in crate.getnames()}
    needed = {"LICENSE"}
    for name in held:
        if name.endswith(".rs"):
            code = (source / name).read_text()
            for folder in EMBED.findall(code):
                needed.update(files_at(source, folder))
            for path in INCLUDE.findall(code):
                included = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
                needed.update(files_at(source, included))
    return sorted(needed - held)


def files_at(source: Path, path: str) -> list[str]:
    """A path that a macro completes names a folder, all of which is needed."""
    if not (source / path).is_dir():
        return [path]
    return [f"{path}/{file.name}" for file in (source / path).iterdir() if file.is_file()]


def main() -> None:
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--format-version=1", "--no-deps"], cwd=ROOT))
    published = [package for package in metadata["packages"] if package["publish"] != []]
    with tempfile.TemporaryDirectory() as target:
        # Compiling them again would only repeat the install.
        command = ["cargo", "package", "--quiet", "--workspace", "--locked", "--allow-dirty", "--no-verify"]
        subprocess.run([*command, "--target-dir", target], cwd=ROOT, check=True)
        for package in published:
            archive = Path(target, "package", f"{package['name']}-{package['version']}.crate")
            missing = missing_from(archive, Path(package["manifest_path"]).parent)
            assert not missing, f"{archive.name} lacks {missing}"
            print(f"{archive.name}: {archive.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
