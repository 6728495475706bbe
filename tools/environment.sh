# shellcheck shell=bash
# Installs a conda environment once and puts it on the PATH. Sourced from the checkout's root.

find_installer() {
    command -v micromamba || command -v mamba || command -v conda || {
        cat >&2 <<'END'
./dev needs micromamba, mamba or conda on the PATH to install Tenon's dependencies.
micromamba is the smallest: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
END
        exit 3
    }
}

# install_environment FILE FOLDER
# The stamp is a copy of FILE and is written last, so an interrupted install starts afresh.
install_environment() {
    local file=$1 folder=$2 installer
    local stamp=$folder/.tenon-installed
    cmp -s "$file" "$stamp" && return
    installer=$(find_installer)
    mkdir -p "$(dirname -- "$folder")"
    (
        flock 9
        cmp -s "$file" "$stamp" && exit
        if [[ -n $(ls -A "$folder" 2>/dev/null) && ! -e $folder.owned ]]; then
            echo "$folder was not made by ./dev, so it is left alone. Choose an empty folder." >&2
            exit 2
        fi
        echo "Installing the dependencies of $file into $folder" >&2
        touch "$folder.owned"
        rm -f "$stamp"
        rm -rf "$folder"
        "$installer" env create --yes --quiet --prefix "$folder" --file "$file" >&2
        cp "$file" "$stamp.part"
        mv "$stamp.part" "$stamp"
    ) 9>"$folder.lock"
}

enter_environment() {
    local folder
    folder=$(realpath -m -- "${TENON_ENV:-build/env}")
    install_environment environment.yml "$folder"
    # shellcheck disable=SC2034
    environment_stamp=$folder/.tenon-installed
    export CONDA_PREFIX=$folder PATH=$folder/bin:$PATH
    unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
}
