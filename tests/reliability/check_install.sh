#!/bin/sh
# Installs the last commit from a built wheel and from a local git URL, and runs the demo outside the checkout.
# It needs uv on the PATH and a package index.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH VIRTUAL_ENV TAGREC_DB

git clone --quiet "$root" "$scratch/clone"
uv build --quiet --out-dir "$scratch/dist" "$scratch/clone"
rm -rf "$scratch/clone"

for source in "$scratch"/dist/*.whl "git+file://$root"; do
    mkdir "$scratch/user"
    cd "$scratch/user"
    uv venv --quiet --python '>=3.11' env
    uv pip install --quiet --python env "$source"
    env/bin/tagrec demo > demo.txt
    grep -q "Try next" demo.txt
    env/bin/tagrec sql "from related_tags('python')" --db tagrec-demo.duckdb --format csv | grep -q tutorial
    if env/bin/python -c "import cli" 2> /dev/null; then
        echo "cli.py must not be installed as a module" >&2
        exit 1
    fi
    echo "The demo runs from $source"
    cd "$scratch"
    rm -rf user
done
