# Sourced by the checks. It goes to the repository's root, and fetches what tools.xml lists if that is out of date.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fetched=$PWD/target/ci
if [[ ! $fetched/done -nt .ci/tools.xml || ! $fetched/done -nt pom.xml ]]; then
    rm -rf "$fetched"
    mvn -B -q -f .ci/tools.xml validate
    touch "$fetched/done"
fi

# The check's own folder, which goes when it ends.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

join() (IFS=$1 && shift && echo "$*")

version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' pom.xml)
# As `mvn package` last built them.
libraries=("$PWD"/ecs-{core,fidelity,history}/target/ecs-*-"$version".jar)
dependencies=("$fetched"/runtime/*.jar)
runtime=$(join : "${libraries[@]}" "${dependencies[@]}")

jdk=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")

# Nothing here runs for long enough to repay the optimizing compiler.
java() { "$jdk/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$@"; }
javac() { "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -proc:none "$@"; }

# compile OUTPUT CLASS_PATH FOLDER...
compile() {
    find "${@:3}" -name '*.java' ! -name module-info.java | sed 's|.*|"&"|' >"$work/sources"
    javac --release "${release:-17}" -nowarn -d "$1" -cp "$2" "@$work/sources"
}

# Ends a check that cannot run here. `.ci/run` repeats the reason in its last lines.
skip() {
    echo "SKIPPED: $1"
    exit 0
}

# same WHAT EXPECTED_FILE ACTUAL_FILE
same() {
    [[ -s $2 ]] && diff -u "$2" "$3" || { echo "FAILED: $1"; exit 1; }
    echo "$1"
}

# Builds the game in .ci/game, and plays it on a plain JVM, into $work/jvm.txt and $work/jvm.sav.
build_game() {
    compile "$work/game" "$runtime" .ci/game
    play jvm -cp "$work/game:$runtime" game.Tour
}

# play NAME JAVA_ARGUMENTS... plays, saves, and loads what the plain JVM saved.
play() {
    java "${@:2}" "$work/$1.sav" "$work/jvm.sav" >"$work/$1.txt"
}

# plays_alike NAME WHAT
plays_alike() {
    cmp "$work/jvm.sav" "$work/$1.sav"
    same "$2: the same digests and the same save" "$work/jvm.txt" "$work/$1.txt"
}

# Prints the path of one jar with the three libraries of a commit, which it builds the first time.
libraries_of() {
    local jar=$fetched/libraries-$1.jar
    if [[ ! -f $jar ]]; then
        mkdir "$work/old"
        git archive "$1" ecs-{core,fidelity,history}/src/main/java | tar -x -C "$work/old"
        compile "$work/old/classes" "$fetched/runtime/*:$fetched/test/*" "$work"/old/ecs-* >&2 || return
        "$jdk/bin/jar" -c -f "$jar" -C "$work/old/classes" .
    fi
    echo "$jar"
}

# junit MODULE CLASS_PATH SELECTORS... runs tests in the module's folder, and prints the failures and the counts.
junit() (
    logging=$PWD/.mvn/test-logging.properties
    cd "$1"
    "$jdk/bin/java" --enable-native-access=ALL-UNNAMED -Djava.util.logging.config.file="$logging" -cp "$2" \
        org.junit.platform.console.ConsoleLauncher execute --disable-banner --disable-ansi-colors --details=summary \
        --fail-if-no-tests --config jqwik.database= --config jqwik.reporting.onlyfailures=true "${@:3}" |
        grep -vE '^\[ .*(containers|found|started| 0 tests (skipped|aborted))|^$'
)
